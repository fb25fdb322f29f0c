"""The numbers and the functions that the prose quotes."""

import inspect
import pkgutil
import sys
from collections.abc import Callable

import descente
from atelier import lesson
from atelier.screen import Drawing
from descente_site.markdown import listing


def source(name: str) -> Drawing:
    """`name` is "gradient", or "reseau.gradient" for a function that shares its name."""
    functions = _mathematics()
    namesakes = [functions[full] for full in functions if name in (full, full.partition(".")[2])]
    if not namesakes:
        sys.exit(f"Cette fonction n’existe pas. Choix : {', '.join(functions)}.")
    # The one that `from descente import …` gives comes first.
    exported = inspect.unwrap(getattr(descente, name, namesakes[0]))
    return {"code": listing.listing(exported if exported in namesakes else namesakes[0])}


def _mathematics() -> dict[str, Callable[..., object]]:
    """The functions of the modules at the top of `descente`."""
    modules = [found.name for found in pkgutil.iter_modules(descente.__path__) if not found.ispkg]
    return {
        f"{module}.{name}": function
        for module in modules
        for name, function in vars(pkgutil.resolve_name(f"descente.{module}")).items()
        if inspect.isfunction(function) and function.__module__ == f"descente.{module}"
        if not name.startswith("_")
    }


def numbers() -> Drawing:
    return dict(lesson.part("numbers").quoted())
