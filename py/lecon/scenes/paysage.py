"""One line, seen as a line, as a point on the map, and as a point on the relief.

x is in hundreds of m².
"""

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing, thinned
from descente import erreur, moindres_carres, predire
from descente.modele import Valeurs
from descente.solution import eloignement
from lecon import charts, landscape

MESH = 25
# What a finger can aim at, as a share of the map's side.
NEAR = 0.035
STATE = {"line": state.LINE, "angle": state.number(-180, 180)}
SHOWN = erreur, predire


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    x = x / landscape.AREA_UNIT
    backdrop = landscape.around_the_bottom(x, y, rings=12)
    ms, bs = (np.linspace(backdrop[axis][0], backdrop[axis][1], MESH) for axis in "mb")
    heights = np.array([[erreur(m, b, x, y) for b in bs] for m in ms])
    top, near = heights.max(), NEAR * np.ptp(ms)
    # Altitudes are shares of the highest point.
    relief = {
        "mesh": thinned(heights / top, 0.1),
        "levels": (backdrop["best"]["error"] + backdrop["rises"]) / top,
        "bottom": backdrop["best"]["error"] / top,
    }
    line = round(ms[13], -4), round(bs[21], -4)
    floor, ceiling = backdrop["y"]
    backdrop["y"] = floor, max(ceiling, predire(*line, x).max())
    return {
        "params": {"x": x, "y": y, "line": line, "angle": -20, "top": top, "near": near},
        "backdrop": backdrop | {"relief": relief},
    }


def frame(x: Valeurs, y: Valeurs, line: list[float], top: float, near: float) -> Drawing:
    m, b = line
    error = erreur(m, b, x, y)
    return {
        "error": error,
        "altitude": error / top,
        "predictions": predire(m, b, x),
        "place": _place(m, b, x, y, near),
    }


def _place(m: float, b: float, x: Valeurs, y: Valeurs, near: float) -> str:
    if eloignement(m, b, x, y) <= near:
        return "bottom"
    excess = predire(m, b, x.mean()) - y.mean()
    if abs(excess) > 2 * near:
        return "high" if excess > 0 else "low"
    tilt = m - moindres_carres(x, y)[0]
    if abs(tilt) * x.std() <= near:
        return "close"
    return "steep" if tilt > 0 else "flat"


def still(x: Valeurs, y: Valeurs) -> Still:
    opening = setup(x, y)
    x, best = opening["params"]["x"], opening["backdrop"]["best"]
    m, b = opening["params"]["line"]
    high, flat = (m, b), (0, y.mean() / 2)
    lines = [
        charts.line(*high, "line", "A"),
        charts.line(*flat, "kept-0", "B"),
        charts.line(best["m"], best["b"], "best", "la meilleure"),
    ]
    points = [charts.landmark(*high, "line", "A"), charts.landmark(*flat, "kept-0", "B")]
    return Still(
        [
            charts.scatter(x, y, *lines, title="Trois droites", unit=landscape.AREA_UNIT),
            charts.error_map(opening["backdrop"], *points, title="Trois points de la carte"),
        ],
        "Chaque droite est un seul point de la carte. Les courbes relient "
        "les droites de même erreur, et la meilleure occupe le fond.",
    )
