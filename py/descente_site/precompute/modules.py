"""A page's cell must not rest on a package that only the computer of the build has."""

import sys
from collections.abc import Collection

from atelier import deferred
from atelier.advice.errors import Failure
from descente_site.toolchain import BROWSER_PACKAGES

on_site: Collection[str] = ()
"""The top-level modules of the site's packs."""


def failure(code: str, found: Failure | None) -> Failure | None:
    """Once the code has run: what went wrong, or would in a browser."""
    known = {*on_site, *sys.stdlib_module_names, *(package.name for package in BROWSER_PACKAGES)}
    for name in sorted({name.partition(".")[0] for name in deferred.imports(code)} - known):
        # A module that the cell wrote, or took from the data's folder, is forgotten by now.
        if name in sys.modules or (found and f"No module named '{name}'" in found["message"]):
            advice = (
                f"Le site n’a pas de module « {name} ». S’il vient d’un paquet, ajoutez ce paquet "
                "au réglage « paquets » de mkdocs.yml."
            )
            line = found["line"] if found else None
            return {"line": line, "explanation": advice, "message": advice}
    return found
