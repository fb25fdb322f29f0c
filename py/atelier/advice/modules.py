"""An import that fails. What is said to be available has been looked for."""

import ast
import re
import sys

from atelier.advice import names
from atelier.advice.equivalents import EQUIVALENTS
from atelier.advice.evidence import Evidence
from atelier.deferred import importable

LIBRARIES = "descente", "numpy", "matplotlib", "pandas", "scipy", "sklearn", "sympy"
WINDOWED = {"turtle", "tkinter", "_tkinter", "pygame"}
PLOTTING = {"matplotlib", "pylab", "seaborn", "plotly", "bokeh"}


def explain(evidence: Evidence) -> str:
    error = evidence.error
    if found := re.search(r"cannot import name '(\w+)' from '([\w.]+)'", str(error)):
        known = dir(sys.modules.get(found[2]))
        return f"`{found[2]}` ne contient pas `{found[1]}`.{names.suggestion(found[1], known)}"
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return ""
    parent, _, name = error.name.rpartition(".")
    if parent and not importable(package := parent.partition(".")[0]):
        parent, name = "", package
    if parent:
        return f"`{parent}` ne contient pas de module `{name}`."
    missing = f"Le module `{name}` n’existe pas ici."
    if name in WINDOWED:
        return f"`{name}` a besoin d’une fenêtre, qu’une page Web ne peut pas ouvrir. {_plots()}"
    if name in PLOTTING:
        return f"{missing} {_plots()}"
    if lines := _equivalents(name, evidence.tree):
        return f"{missing} {lines}"
    available = [library for library in LIBRARIES if importable(library)]
    if misspelt := names.suggestion(name, [*available, *filter(importable, ("math", "random"))]):
        return missing + misspelt
    listed = ", ".join(f"`{library}`" for library in available)
    return f"{missing} Vous disposez de {listed} et de presque toute la bibliothèque standard."


def _plots() -> str:
    if importable("matplotlib"):
        return "Pour dessiner, prenez `import matplotlib.pyplot as plt`."
    return "Pour dessiner, importez de `descente` les fonctions `tracer_points` et `tracer_courbe`."


def _equivalents(package: str, tree: ast.Module) -> str:
    """For the calls that the code makes; or, if it makes none yet, for the package's first."""
    words = {
        getattr(node, field, None) for node in ast.walk(tree) for field in ("attr", "name", "id")
    }
    offered = {call: it for call, it in EQUIVALENTS.items() if it.package == package}
    calls = [call for call in offered if call in words] or [*offered][:1]
    advice = "".join(
        f"À la place de `{call}`, pour {offered[call].purpose} :`{offered[call].code}\n`"
        for call in calls
    )
    if "np." in advice:
        return f"NumPy peut faire ce calcul, après `import numpy as np`. {advice}"
    return advice
