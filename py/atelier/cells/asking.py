"""`input()` where Python cannot block: the cell is rewritten to await its answers.

Browsers with JavaScript Promise Integration do not need this.
"""

import ast
from collections import Counter
from collections.abc import Iterator

ASK = "__ask__"
# No `await` can stand in these.
CLOSED = ast.Lambda, ast.GeneratorExp, ast.ClassDef, ast.AsyncFunctionDef


def awaiting_input(tree: ast.Module) -> ast.Module:
    """Makes coroutines of the functions that are only ever called by name from one another.

    An `input()` anywhere else, such as in a method or a callback, is left as it is.
    """
    nodes = list(_scoped(tree, tree))
    bindings = Counter(name for node, _ in nodes if (name := bound_name(node)))
    callees = {node.func for node, _ in nodes if isinstance(node, ast.Call)}
    uses = [(node, scope) for node, scope in nodes if isinstance(node, ast.Name)]
    if bindings["input"] or not any(node.id == "input" for node, _ in uses):
        return tree
    generators = {scope for node, scope in nodes if isinstance(node, ast.Yield | ast.YieldFrom)}
    functions = {
        node.name: node
        for node, scope in nodes
        if isinstance(node, ast.FunctionDef)
        and not isinstance(scope, ast.ClassDef)
        and not (node.decorator_list or node in generators or bindings[node.name] > 1)
    }
    while True:
        scopes = {tree, *functions.values()}
        awaitable = {node for node, scope in uses if node in callees and scope in scopes}
        barred = {node.id for node, _ in uses if node not in awaitable} & functions.keys()
        if not barred:
            break
        functions = {name: node for name, node in functions.items() if name not in barred}
    awaited = {node for node in awaitable if node.id == "input" or node.id in functions}
    _Rewriter(set(functions.values()), awaited).visit(tree)
    return ast.fix_missing_locations(tree)


def _scoped(node: ast.AST, scope: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each node below `node`, with the function or closed construct whose body runs it."""
    for child in ast.iter_child_nodes(node):
        opens = isinstance(node, CLOSED) or (
            isinstance(node, ast.FunctionDef) and child in node.body
        )
        yield child, node if opens else scope
        yield from _scoped(child, node if opens else scope)


def bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return name
        case ast.alias(name, other):
            return other or name
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
    return None


class _Rewriter(ast.NodeTransformer):
    def __init__(self, functions: set[ast.FunctionDef], awaited: set[ast.Name]) -> None:
        self._functions = functions
        self._awaited = awaited

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        return ast.AsyncFunctionDef(**vars(node)) if node in self._functions else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.func, ast.Name) or node.func not in self._awaited:
            return node
        if node.func.id == "input":
            node.func.id = ASK
        return ast.copy_location(ast.Await(node), node)
