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
    bare = [full for full in functions if full.endswith(f".{name}")]
    public = inspect.unwrap(vars(descente).get(name, source))
    full = next((full for full in bare if functions[full] is public), bare[0] if bare else name)
    if full not in functions:
        sys.exit(f"Cette fonction n’existe pas. Choix : {', '.join(functions)}.")
    return {"code": listing.listing(functions[full])}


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
