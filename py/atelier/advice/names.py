"""A name that Python does not know."""

import ast
import builtins
import difflib
import numbers
import sys
from collections.abc import Iterable

import numpy as np

import descente
from atelier.advice.evidence import Evidence, bound_name, own_nodes, tree_of

IMPORTS = {"np": "import numpy as np", "numpy": "import numpy"} | {
    name: f"from descente import {name}" for name in descente.__all__
}
NUMPY_FUNCTIONS = {"array", "arange", "dot", "exp", "log", "mean", "sqrt", "square", "std"}
BOOLEANS = {"vrai": "True", "true": "True", "faux": "False", "false": "False"}


def unknown(name: str, evidence: Evidence, other_cells: Iterable[str]) -> str:
    opening = f"Python ne connaît pas le nom `{name}`"
    if where := _defined_here(name, evidence):
        return f"{opening} à cet endroit : {where}."
    remedy = _remedy(name, evidence)
    if any(_defined_in(other, name, evidence) for other in other_cells):
        return (
            f"{opening} : il n’est défini que dans une autre cellule, et chaque cellule repart "
            f"de zéro.{remedy or ' Définissez-le ici.'}"
        )
    return f"{opening}.{remedy or ' Donnez-lui une valeur avant de l’utiliser.'}"


def suggestion(name: str, known: Iterable[str]) -> str:
    public = {other.lower(): other for other in known if other.isidentifier() and other[0] != "_"}
    close = difflib.get_close_matches(name.lower(), public, n=1, cutoff=0.7)
    return f" Vouliez-vous écrire `{public[close[0]]}` ?" if close else ""


def _bindings(scope: ast.AST, name: str) -> list[ast.AST]:
    """A comprehension's variables are its own."""
    nodes = list(own_nodes(scope))
    loops = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    private = {part for target in loops for part in ast.walk(target)}
    updated = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    return [node for node in nodes if bound_name(node) == name and node not in private | updated]


def _defined_here(name: str, evidence: Evidence) -> str:
    if lines := [getattr(node, "lineno", 0) for node in _bindings(evidence.tree, name)]:
        reached = evidence.frames[0].f_lineno if evidence.frames else 0
        if min(lines) > max(reached or 0, evidence.line):
            return f"il est défini plus bas, à la ligne {min(lines)}"
        return f"la ligne {min(lines)} le définit, mais il n’a pas de valeur à ce moment-là"
    for node in ast.walk(evidence.tree):
        if isinstance(node, ast.FunctionDef) and _bindings(node, name):
            return f"il n’est défini qu’à l’intérieur de la fonction `{node.name}`"
    return ""


def _defined_in(other_cell: str, name: str, evidence: Evidence) -> bool:
    """A variable that a function lacks is its own affair, whatever other cells call theirs."""
    return any(
        isinstance(node, ast.FunctionDef | ast.ClassDef)
        or (isinstance(node, ast.Name) and evidence.scope is evidence.tree)
        for node in _bindings(tree_of(other_cell), name)
    )


def _remedy(name: str, evidence: Evidence) -> str:
    visible = evidence.variables
    parents = [n for n in ast.walk(evidence.tree) if evidence.node in [*ast.iter_child_nodes(n)]]
    called = any(isinstance(p, ast.Call) and p.func is evidence.node for p in parents)
    dotted = any(isinstance(parent, ast.Attribute) for parent in parents)
    module = name in sys.stdlib_module_names or name in ("np", "numpy")
    if (module and dotted) or (name in IMPORTS and called):
        line = IMPORTS.get(name, f"import {name}")
        return f" S’il faut l’importer, ajoutez `{line}` au début de la cellule."
    if name in NUMPY_FUNCTIONS and called:
        return f" C’est une fonction de NumPy : écrivez `np.{name}`."
    if name.lower() in BOOLEANS:
        return f" Vouliez-vous écrire `{BOOLEANS[name.lower()]}` ?"
    for cut in range(1, len(name)):
        factors = visible.get(name[:cut]), visible.get(name[cut:])
        if all(isinstance(factor, numbers.Number | np.ndarray) for factor in factors):
            return f" Pour multiplier, écrivez `{name[:cut]} * {name[cut:]}`."
    return suggestion(name, [*visible, *(vars(builtins) if called else ())])
