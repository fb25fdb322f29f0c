"""The map of the error, as the scenes of sections 4 to 6 share it."""

import math

import numpy as np

from atelier.screen import Drawing, thinned
from descente import Descente, erreur, moindres_carres, taux_limite
from descente.dessin.geometrie import courbes_de_niveau, paliers
from descente.modele import Valeurs
from descente.solution import eloignement
from lecon.axes import Range, axis_from_zero

# In hundreds of m², the landscape is a valley with a visible zigzag.
AREA_UNIT = 100
# A line is on the best one once it is this close to it, in dollars: under a pixel.
ARRIVAL = 1000


def rated(m: float, b: float, x: Valeurs, y: Valeurs) -> Drawing:
    error = erreur(m, b, x, y)
    return {"m": m, "b": b, "error": error, "typicalGap": math.sqrt(error)}


def best(x: Valeurs, y: Valeurs) -> Drawing:
    return rated(*moindres_carres(x, y), x, y)


def backdrop(x: Valeurs, y: Valeurs, m_axis: Range, b_axis: Range, rings: int) -> Drawing:
    """The axes of the houses' plot and of the map, the map's contours, and its lowest point."""
    rises = paliers(x, y, m_axis, b_axis, rings)
    return {
        "x": axis_from_zero(x),
        "y": axis_from_zero(y),
        "m": m_axis,
        "b": b_axis,
        "rises": rises,
        "contours": thinned(courbes_de_niveau(x, y, rises), m_axis[1] - m_axis[0]),
        "best": best(x, y),
        "areaUnit": AREA_UNIT,
    }


def around_the_bottom(x: Valeurs, y: Valeurs, rings: int) -> Drawing:
    """A backdrop whose square map is centred on the best line."""
    m, b = moindres_carres(x, y)
    half = 1.15 * max(abs(m), y.std())
    drawn = backdrop(x, y, (m - half, m + half), (b - half, b + half), rings)
    # Every line of the map shows on the houses' plot, at least where it meets the axis.
    return drawn | {"y": axis_from_zero(np.append(y, drawn["b"]))}


def arrival(descent: Descente, x: Valeurs, y: Valeurs) -> int | None:
    """The step from which the line stays on the best one, to the eye."""
    away = np.flatnonzero(eloignement(descent.m, descent.b, x, y) > ARRIVAL)
    step = int(away.max(initial=-1)) + 1
    return step if step < len(descent.m) and descent.etat != "diverge" else None


def gentle_rate(x: Valeurs) -> float:
    """One digit, to keep the arithmetic readable; and too small to overshoot the valley floor."""
    return rounded(0.3 * taux_limite(x), 1)


def rounded(value: float, digits: int) -> float:
    """To that many significant digits."""
    return float(f"{value:.{digits}g}")
