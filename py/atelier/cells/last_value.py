"""Whether a cell shows the value of its last line, as a notebook would."""

import ast
import re

# Calls that a script makes for their effect, and that return a value all the same.
FOR_EFFECT = re.compile(r"os\.system|.+\.write|(.+\.)?(axis|(set_)?[xyz]lim)")


def expression(tree: ast.Module, code: str, in_console: bool = False) -> ast.Expr | None:
    """The code's last statement, if its value is one that the student would want to see."""
    if not tree.body or not isinstance(last := tree.body[-1], ast.Expr):
        return None
    # Columns count bytes.
    after = code.encode().splitlines()[(last.end_lineno or 0) - 1][last.end_col_offset :]
    if after.lstrip().startswith(b";"):
        return None
    return last if in_console or not _ends_a_script(last.value, tree, code) else None


def _ends_a_script(last: ast.expr, tree: ast.Module, code: str) -> bool:
    match last:
        case ast.Constant():  # Lines that were set aside.
            source = ast.get_source_segment(code, last) or ""
            return len(tree.body) > 1 and source.startswith(('"""', "'''"))
        case ast.Call(callee, arguments, keywords):
            name = ast.unparse(callee)
            own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
            for_effect = name == "input" or ((arguments or keywords) and FOR_EFFECT.fullmatch(name))
            return bool(for_effect) and name.rpartition(".")[2] not in own
    return False
