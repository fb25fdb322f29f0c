"""Each house's gap and its square, for a line and for the flat mean line. x is in m²."""

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing
from descente import erreur, moindres_carres, predire
from descente.dessin.figure import Trace
from descente.modele import Valeurs
from lecon import charts, landscape
from lecon import houses as editable
from lecon.axes import Range, axis_from_zero

# A house is an outlier when it alone makes this share of the error, among enough others.
OUTLIER_SHARE = 1 / 3
OUTLIER_COMPANY = 10
STATE = editable.RULES | {"line": state.optional(state.LINE), "squares": state.SWITCH}
SHOWN = erreur, predire, moindres_carres


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    opening = editable.setup(x, y)
    opening["params"] |= {"line": None, "squares": False}
    return opening


def frame(
    houses: list[list[float]], selected: int, axes: tuple[Range, Range], line: list[float] | None
) -> Drawing:
    """`line` is the reader's own. Without one, the best line follows the houses."""
    x, y = editable.coordinates(houses)
    arrangement = editable.arrangement(x, y)
    drawing = {"x": x, "y": y, "axes": editable.widened(axes, x, y), "arrangement": arrangement}
    if arrangement == "none":
        return drawing | {"fits": None, "house": None, "outlier": None}
    best = _fit(*editable.best_line(x, y), x, y)
    shown = _fit(line[0], line[1], x, y) if line else best
    gaps = y - shown["predictions"]
    shares = gaps**2 / (len(x) * shown["error"]) if shown["error"] >= 0.5 else None
    selected = min(selected, len(x) - 1)
    return drawing | {
        "fits": {"shown": shown, "best": best, "mean": _fit(0, y.mean(), x, y)},
        "house": {
            "gap": gaps[selected],
            "share": shares if shares is None else 100 * shares[selected],
        },
        "outlier": None if line or shares is None else _outlier(x, y, shares),
    }


def _fit(m: float, b: float, x: Valeurs, y: Valeurs) -> Drawing:
    return landscape.rated(m, b, x, y) | {"predictions": predire(m, b, x)}


def _outlier(x: Valeurs, y: Valeurs, shares: Valeurs) -> Drawing | None:
    """The heaviest house's share of the error, and the best line of all the others."""
    if len(x) <= OUTLIER_COMPANY or shares.max() < OUTLIER_SHARE:
        return None
    others = np.arange(len(x)) != shares.argmax()
    m, b = editable.best_line(x[others], y[others])
    return {"share": 100 * shares.max(), "m": m, "b": b}


def still(x: Valeurs, y: Valeurs) -> Still:
    from descente.dessin.papier import PROPORTION

    dollars_to_area = PROPORTION * np.ptp(axis_from_zero(x)) / np.ptp(axis_from_zero(y))
    lines = {"La meilleure droite": moindres_carres(x, y), "Le prix moyen": (0, y.mean())}
    figures = []
    for title, (m, b) in lines.items():
        on_line = predire(m, b, x)
        far = x - (y - on_line) * dollars_to_area
        squares = Trace("surfaces", np.c_[x, x, far, far], np.c_[y, on_line, on_line, y], "gap")
        line = charts.line(m, b, "best" if m else "line")
        figures.append(charts.scatter(x, y, squares, line, title=title))
    return Still(
        figures,
        "Chaque carré a pour côté l’écart d’une maison, et l’erreur est leur aire moyenne. "
        "Dans l’ensemble, ceux de la meilleure droite sont plus petits que ceux du prix moyen.",
    )
