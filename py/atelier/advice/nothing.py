"""Where a `None` comes from."""

import ast

from atelier.advice.evidence import Evidence, bound_name, definition, own_nodes, quoted

IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "clear", "fill"}


def explain(evidence: Evidence) -> str:
    for operand in evidence.operands():
        if isinstance(operand, ast.Name) and evidence.value(operand) is None:
            cause = origin(operand, evidence.scope, evidence.tree)
            return f"`{operand.id}` vaut `None`, c’est-à-dire « rien ». {cause}".strip()
    for operand in evidence.operands():
        if isinstance(operand, ast.Call) and (
            cause := origin(operand, evidence.scope, evidence.tree)
        ):
            return f"{quoted(operand)} vaut `None`, c’est-à-dire « rien ». {cause}"
    return "Une valeur vaut `None`, c’est-à-dire « rien »."


def origin(node: ast.expr | None, scope: ast.AST, tree: ast.Module) -> str:
    """Why `node` is None, if the syntax tree shows it."""
    match node:
        case ast.Name(name):
            sources = [
                other.value
                for other in own_nodes(scope)
                if isinstance(other, ast.Assign) and name in map(bound_name, other.targets)
            ]
            calls = [source for source in sources if isinstance(source, ast.Call)]
            return next(filter(None, (origin(call, scope, tree) for call in calls)), "")
        case ast.Call(ast.Name(name)) if function := definition(tree, name):
            if not returns(function):
                return f"La fonction `{name}` ne renvoie rien : il lui manque un `return`."
        case ast.Call(ast.Name("print")):
            return "`print` affiche une valeur, mais ne la renvoie pas."
        case ast.Call(ast.Attribute(ast.Name(owner), method)) if (
            method in IN_PLACE and owner not in _imported(tree)
        ):
            return (
                f"`{owner}.{method}(…)` modifie `{owner}` sur place et ne renvoie rien : "
                "écrivez-le seul sur sa ligne."
            )
    return ""


def returns(function: ast.FunctionDef) -> list[ast.Return | ast.Yield | ast.YieldFrom]:
    """The places where it hands back a value."""
    kinds = ast.Return, ast.Yield, ast.YieldFrom
    return [node for node in own_nodes(function) if isinstance(node, kinds) and node.value]


def _imported(tree: ast.Module) -> set[str | None]:
    return {bound_name(node) for node in ast.walk(tree) if isinstance(node, ast.alias)}
