"""A descent, one step at a time, with that step's arithmetic. x is in hundreds of m²."""

import math

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing, thinned
from descente import descendre, gradient, marcher
from descente.dessin.figure import Trace
from descente.modele import Valeurs
from descente.solution import eloignement
from lecon import charts, landscape

STEPS = 500
# A step counts as short when it is under this share of the map's side.
SHORT = 0.03
STATE = {"start": state.LINE, "step": state.whole(0, STEPS), "fog": state.SWITCH}
SHOWN = marcher, gradient, descendre


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    x = x / landscape.AREA_UNIT
    backdrop = landscape.around_the_bottom(x, y, rings=16)
    (m_low, m_high), (b_low, _) = backdrop["m"], backdrop["b"]
    side = m_high - m_low
    start = round(m_low + 0.13 * side, -4), round(b_low + 0.55 * side, -4)
    rate = landscape.gentle_rate(x)
    opening = {"start": start, "step": 0, "fog": True}
    return {
        "params": {"x": x, "y": y, "rate": rate, "side": side, **opening},
        "backdrop": backdrop | {"steps": STEPS},
    }


def frame(
    x: Valeurs, y: Valeurs, rate: float, side: float, start: tuple[float, float], step: int
) -> Drawing:
    """The path so far, and the step that comes next."""
    descent = descendre(x, y, rate, step + 1, start)
    here, after = (
        {"m": descent.m[i], "b": descent.b[i], "error": descent.erreur[i]} for i in (-2, -1)
    )
    dm, db = gradient(here["m"], here["b"], x, y)
    if eloignement(here["m"], here["b"], x, y) <= landscape.ARRIVAL:
        phase = "arrived"
    elif step == 0:
        phase = "start"
    else:
        phase = "short" if rate * math.hypot(dm, db) < SHORT * side else "long"
    return {
        "step": step,
        "m": thinned(descent.m[:-1], side),
        "b": thinned(descent.b[:-1], side),
        "here": here,
        "gradient": {"m": dm, "b": db},
        "move": {"m": after["m"] - here["m"], "b": after["b"] - here["b"]},
        "after": after,
        "phase": phase,
    }


def still(x: Valeurs, y: Valeurs) -> Still:
    opening = setup(x, y)
    params = opening["params"]
    x, start = params["x"], (params["start"][0], params["start"][1])
    descent = descendre(x, y, params["rate"], STEPS, start)
    path = Trace("trajet", descent.m[:150], descent.b[:150], "line")
    lines = Trace("droites", descent.m, descent.b, "line")
    return Still(
        [
            charts.error_map(
                opening["backdrop"],
                path,
                charts.landmark(*start, "ink", "départ"),
                title="Le trajet",
            ),
            charts.scatter(x, y, lines, title="La droite", unit=landscape.AREA_UNIT),
        ],
        "Les premiers pas dévalent le versant sans viser le fond. Les suivants, bien plus courts, "
        "longent le creux de la vallée, et la droite se rapproche de la meilleure.",
    )
