"""One descent per learning rate, seen three ways: the line, the path and the error.

x is in hundreds of m², where the landscape is a valley with a visible zigzag; y is in dollars.
"""

import functools
import math

import numpy as np

from atelier.geometry import axis_from_zero, contours, extent, thinned
from atelier.scenes import Drawing
from descente import Descente, descendre, erreur, moindres_carres, taux_limite
from descente.modele import Tableau
from descente.solution import eloignement

AREA_UNIT = 100
STEPS = 300
# A descent has arrived once its line is this close to the best one, in dollars: under a pixel.
ARRIVAL = 1000
# The "fast" challenge allows this many times the steps of the best rate.
FAST_ALLOWANCE = 1.5
# A diverging descent is drawn until its error is this many times its first: far off every plot.
OUT_OF_SIGHT = 100
CONTOURS = 9


def setup(x: Tableau, y: Tableau) -> Drawing:
    x = x / AREA_UNIT
    limit = taux_limite(x)
    m, b = moindres_carres(x, y)
    least = erreur(m, b, x, y)
    widest = descendre(x, y, limit, STEPS)
    m_axis, b_axis = extent(np.append(widest.m, m), 0.1), extent(np.append(widest.b, b), 0.15)
    rises = 2.5 * (widest.erreur[0] - least) * np.linspace(1, 0, CONTOURS, endpoint=False) ** 3.5
    arrivals = (
        _arrival(descendre(x, y, share * limit, STEPS), x, y) for share in np.arange(0.5, 1, 0.01)
    )
    fewest = min((steps for steps in arrivals if steps is not None), default=STEPS)
    fast = min(STEPS, 10 * math.ceil(FAST_ALLOWANCE * fewest / 10))
    top_decade = math.ceil(math.log10(1.5 * limit))
    return {
        "params": {"x": x, "y": y, "rate": float(f"{0.4 * limit:.2g}"), "kept": [], "fast": fast},
        "backdrop": {
            "x": axis_from_zero(x),
            "y": axis_from_zero(y),
            "m": m_axis,
            "b": b_axis,
            "gap": (0, 1.3 * math.sqrt(widest.erreur[0])),
            "decades": (top_decade - 3, top_decade),
            "contours": thinned(contours(x, y, rises), m_axis[1] - m_axis[0]),
            "best": {"m": m, "b": b, "typicalGap": math.sqrt(least)},
            "limit": limit,
            "steps": STEPS,
        },
    }


def frame(x: Tableau, y: Tableau, rate: float, kept: list[float], fast: int) -> Drawing:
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
    arrival = _arrival(descent, x, y)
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


def _arrival(descent: Descente, x: Tableau, y: Tableau) -> int | None:
    """The step from which the line stays on the best one, to the eye."""
    away = np.flatnonzero(eloignement(descent.m, descent.b, x, y) > ARRIVAL)
    step = int(away.max(initial=-1)) + 1
    return step if step < len(descent.m) and descent.etat != "diverge" else None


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
