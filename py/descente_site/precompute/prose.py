"""The numbers and the functions that the prose quotes."""

import sys

from atelier import lesson
from atelier.screen import Drawing
from descente.tableaux import jeux
from descente_site.markdown import listing


def source(name: str) -> Drawing:
    functions = listing.functions()
    if name not in functions:
        sys.exit(f"Cette fonction n’existe pas. Choix : {', '.join(functions)}.")
    return {"code": listing.listing(functions[name])}


def numbers() -> Drawing:
    return dict(lesson.part("numbers").quoted(*jeux.maisons()))
