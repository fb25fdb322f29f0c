"""The figures that this lesson keeps drawing: its points, its lines and the map of the error."""

import numpy as np

from atelier.screen import Drawing
from descente import predire
from descente.dessin.figure import Axe, Couleur, Figure, Trace
from descente.modele import Valeurs
from lecon.axes import axis_from_zero
from lecon.landscape import AREA_UNIT


def line(m: float, b: float, colour: Couleur, name: str = "") -> Trace:
    return Trace("droites", [m], [b], colour, name)


def landmark(m: float, b: float, colour: Couleur, name: str) -> Trace:
    return Trace("repere", [m], [b], colour, name)


def gaps(m: float, b: float, x: Valeurs, y: Valeurs) -> Trace:
    return Trace("courbe", np.c_[x, x], np.c_[y, predire(m, b, x)], "gap")


def scatter(x: Valeurs, y: Valeurs, *traces: Trace, title: str = "", unit: int = 1) -> Figure:
    """`unit` is that of x, in m²."""
    return Figure(
        Axe("Superficie (m²)", axis_from_zero(x), 1 / unit),
        Axe("Prix (milliers de $)", axis_from_zero(y), 1000),
        [*traces, Trace("points", x, y, "data")],
        title,
    )


def error_map(
    backdrop: Drawing, *traces: Trace, title: str = "", per: str = f"{AREA_UNIT} m²"
) -> Figure:
    rings, best = backdrop["contours"], backdrop["best"]
    return Figure(
        Axe(f"m (milliers de $ par {per})", backdrop["m"], 1000),
        Axe("b (milliers de $)", backdrop["b"], 1000),
        [
            Trace("niveaux", rings[:, 0], rings[:, 1], "data"),
            *traces,
            landmark(best["m"], best["b"], "best", "fond"),
        ],
        title,
        meme_echelle=True,
    )
