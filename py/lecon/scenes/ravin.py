"""The same descent, from the same line, with the area counted in three units. x is in m²."""

import functools
from typing import NamedTuple

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing, thinned
from descente import Descente, descendre, taux_limite
from descente.dessin.figure import Trace
from descente.dessin.geometrie import etendue
from descente.modele import Valeurs
from descente.solution import eloignement
from descente.unites import changer_d_unite, revenir_a_l_unite
from lecon import charts, landscape
from lecon.axes import axis_from_zero

STEPS = 300
# An error that falls by less than this share in a step looks flat.
FLAT = 2e-4
STATE = {"step": state.whole(0, STEPS)}
SHOWN = changer_d_unite, descendre, revenir_a_l_unite


class Run(NamedTuple):
    x: Valeurs
    rate: float
    descent: Descente
    """In its own unit."""
    m: Valeurs
    b: Valeurs
    """In the data's unit."""


def runs(x: Valeurs, y: Valeurs) -> list[Run]:
    """In m², in hundreds of m², and in standard deviations from the mean."""
    result = []
    for centre, scale in ((0, 1), (0, landscape.AREA_UNIT), (x.mean(), x.std())):
        scaled = (x - centre) / scale
        # Near its limit, unless the bowl is round: then half the limit lands at once.
        rate = landscape.rounded(min(0.8 * taux_limite(scaled), 0.5), 2)
        start = changer_d_unite(0, round(y.mean() / 2, -4), centre, scale)
        descent = descendre(scaled, y, rate, STEPS, start)
        m, b = revenir_a_l_unite(descent.m, descent.b, centre, scale)
        result.append(Run(scaled, rate, descent, m, b))
    return result


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    maps, descents = [], runs(x, y)
    for run in descents:
        best = landscape.best(run.x, y)
        ms, bs = np.append(run.descent.m, best["m"]), np.append(run.descent.b, best["b"])
        half = 0.75 * max(np.ptp(ms), np.ptp(bs))
        m_axis, b_axis = ((c - half, c + half) for c in (np.mean(etendue(v, 0)) for v in (ms, bs)))
        path = {"m": thinned(run.descent.m, half), "b": thinned(run.descent.b, half)}
        gaps = thinned(np.sqrt(run.descent.erreur), half)
        backdrop = landscape.backdrop(run.x, y, m_axis, b_axis, rings=8)
        maps.append(backdrop | {"path": path, "typicalGap": gaps, "rate": run.rate})
    return {
        "params": {"x": x, "y": y, "step": 0},
        "backdrop": {
            "x": axis_from_zero(x),
            "y": axis_from_zero(y),
            "gap": (0, 1.1 * np.sqrt(descents[0].descent.erreur[0])),
            "best": landscape.best(x, y),
            "maps": maps,
            "steps": STEPS,
        },
    }


def frame(x: Valeurs, y: Valeurs, step: int) -> Drawing:
    """Each descent's line after `step` steps, in dollars per m²."""
    return {"lines": [_line(run, step, x, y) for run in _remembered(tuple(x), tuple(y))]}


@functools.lru_cache(maxsize=1)
def _remembered(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[Run]:
    return runs(np.array(xs), np.array(ys))


def _line(run: Run, step: int, x: Valeurs, y: Valeurs) -> Drawing:
    m, b, errors = run.m[step], run.b[step], run.descent.erreur
    if eloignement(m, b, x, y) <= landscape.ARRIVAL:
        status = "arrived"
    elif step == 0:
        status = "start"
    else:
        never_arrives = eloignement(run.m[-1], run.b[-1], x, y) > landscape.ARRIVAL
        flat = errors[step] > (1 - FLAT) * errors[step - 1]
        status = "stuck" if flat and never_arrives else "moving"
    return {"m": m, "b": b, "status": status}


def still(x: Valeurs, y: Valeurs) -> Still:
    units = {"En m²": "m²", "En centaines de m²": "100 m²", "Standardisée": "unité"}
    return Still(
        [
            charts.error_map(
                backdrop,
                Trace("trajet", backdrop["path"]["m"], backdrop["path"]["b"], "line"),
                title=title,
                per=per,
            )
            for backdrop, (title, per) in zip(
                setup(x, y)["backdrop"]["maps"], units.items(), strict=True
            )
        ],
        "La même descente dans trois unités. En mètres carrés, elle piétine dans un ravin, "
        "loin du fond. En centaines de mètres carrés, elle atteint le fond en zigzaguant. Avec une "
        "superficie standardisée, un seul pas suffit.",
    )
