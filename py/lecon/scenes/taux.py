"""One descent per learning rate, seen three ways: the line, the path and the error.

x is in hundreds of m², where the landscape is a valley with a visible zigzag; y is in dollars.
"""

import functools
import math

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing, thinned
from descente import Descente, descendre, gradient, marcher, moindres_carres, taux_limite
from descente.dessin.figure import Trace
from descente.dessin.geometrie import etendue
from descente.modele import Valeurs
from lecon import charts, landscape

STEPS = 300
# The "fast" challenge allows this many times the steps of the best rate.
FAST_ALLOWANCE = 1.5
# A diverging descent is drawn until its error is this many times its first: far off every plot.
OUT_OF_SIGHT = 100
RATE = state.number(1e-9, 1000)
STATE = {
    "rate": RATE,
    "kept": state.several(RATE, 2),
    "step": state.whole(0, STEPS),
    "met": state.several(state.among("slow", "fast", "diverging"), 3),
    "guess": state.optional(RATE),
}
SHOWN = marcher, descendre, gradient, taux_limite


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    x = x / landscape.AREA_UNIT
    limit = taux_limite(x)
    m, b = moindres_carres(x, y)
    widest = descendre(x, y, limit, STEPS)
    m_axis, b_axis = etendue(np.append(widest.m, m), 0.1), etendue(np.append(widest.b, b), 0.15)
    arrivals = (
        landscape.arrival(descendre(x, y, share * limit, STEPS), x, y)
        for share in np.arange(0.5, 1, 0.01)
    )
    fewest = min((steps for steps in arrivals if steps is not None), default=STEPS)
    fast = min(STEPS, 10 * math.ceil(FAST_ALLOWANCE * fewest / 10))
    top_decade = math.ceil(math.log10(1.5 * limit))
    opening = {"rate": landscape.rounded(0.4 * limit, 2), "kept": [], "met": [], "guess": None}
    return {
        "params": {"x": x, "y": y, "fast": fast, "step": STEPS, **opening},
        "backdrop": landscape.backdrop(x, y, m_axis, b_axis, rings=9)
        | {
            "gap": (0, 1.3 * math.sqrt(widest.erreur[0])),
            "decades": (top_decade - 3, top_decade),
            "rates": (RATE["low"], RATE["high"]),
            "limit": limit,
            "steps": STEPS,
        },
    }


def frame(x: Valeurs, y: Valeurs, rate: float, kept: list[float], fast: int) -> Drawing:
    """`kept` holds the rates set aside for comparison."""
    points = tuple(x), tuple(y)
    run = _run(*points, rate)
    return {
        "run": run,
        "kept": [_run(*points, other) for other in kept],
        "challenge": _challenge(run, fast),
    }


@functools.lru_cache(maxsize=4)
def _run(xs: tuple[float, ...], ys: tuple[float, ...], rate: float) -> Drawing:
    x, y = np.array(xs), np.array(ys)
    descent = descendre(x, y, rate, STEPS)
    arrival = landscape.arrival(descent, x, y)
    drawn = np.count_nonzero(descent.erreur <= OUT_OF_SIGHT * descent.erreur[0]) + 1
    scale = abs(y).max()
    return {
        "rate": rate,
        "regime": _regime(descent, rate / taux_limite(x), arrival),
        "arrival": arrival,
        "m": thinned(descent.m[:drawn], scale / abs(x).max()),
        "b": thinned(descent.b[:drawn], scale),
        "typicalGap": thinned(np.sqrt(descent.erreur[:drawn]), scale),
        "end": {
            "step": len(descent.m) - 1,
            "m": descent.m[-1],
            "b": descent.b[-1],
            "error": descent.erreur[-1],
        },
    }


def _regime(descent: Descente, share_of_limit: float, arrival: int | None) -> str:
    if descent.etat == "diverge":
        return "diverging"
    # Past half the limit, each step overshoots the valley floor.
    if share_of_limit > 0.5:
        return "bouncing" if arrival is None else "oscillating"
    return "slow" if arrival is None else "steady"


def _challenge(run: Drawing, fast: int) -> str | None:
    if run["regime"] in ("slow", "diverging"):
        return str(run["regime"])
    return "fast" if run["arrival"] is not None and run["arrival"] <= fast else None


def still(x: Valeurs, y: Valeurs) -> Still:
    backdrop, x = setup(x, y)["backdrop"], x / landscape.AREA_UNIT
    figures = []
    for title, share in {"Trop petit": 0.01, "Bien choisi": 0.85, "Trop grand": 1.06}.items():
        run = _run(tuple(x), tuple(y), share * backdrop["limit"])
        shown = 9 if share > 1 else None
        path = Trace("trajet", run["m"][:shown], run["b"][:shown], "line")
        figures.append(charts.error_map(backdrop, path, title=title))
    return Still(
        figures,
        "Trois descentes qui ne diffèrent que par leur taux. La première rampe et n’arrive pas ; "
        "la deuxième oscille et atteint le fond ; la troisième bondit de plus en plus haut.",
    )
