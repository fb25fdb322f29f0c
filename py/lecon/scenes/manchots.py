"""A line between two species of penguin, placed by hand and then by logistic regression.

The line gives the bill's length from the flipper's, in mm. Chinstraps are above it.
"""

import functools
import math

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing
from descente import jeu, logistique, marcher
from descente.dessin.figure import Axe, Figure, Trace
from descente.dessin.geometrie import etendue
from descente.modele import Valeurs
from lecon import charts

STEPS = 1000
RATE = 5
# How sure the model is of a line placed by hand: its score, one standard deviation from it.
SHARPNESS = 3
# A gradient shorter than this marks the bottom.
FLAT = 1e-3
LEVELS = 0.1, 0.3, 0.5, 0.7, 0.9
STATE = {"line": state.LINE, "step": state.whole(0, STEPS), "bird": state.LINE}
SHOWN = marcher, logistique.probabilite, logistique.erreur, logistique.gradient


@functools.cache
def _birds() -> tuple[Valeurs, Valeurs, Valeurs, Valeurs]:
    """Standardised measurements, species, and the measurements' means and spreads."""
    birds = jeu("manchots")
    sizes = np.column_stack([birds["nageoire"], birds["bec"]])
    centre, scale = sizes.mean(axis=0), sizes.std(axis=0)
    return (sizes - centre) / scale, birds["jugulaire"], centre, scale


def setup() -> Drawing:
    birds = jeu("manchots")
    return {
        "params": {"line": (-0.2, 86), "step": 0, "bird": (206, 43)},
        "backdrop": {
            "x": birds["nageoire"],
            "y": birds["bec"],
            "species": birds["jugulaire"],
            "domains": [etendue(birds[name], 0.12) for name in ("nageoire", "bec")],
            "steps": STEPS,
        },
    }


def frame(line: list[float], step: int, bird: list[float]) -> Drawing:
    z, species, centre, scale = _birds()
    path = _descent(*line, STEPS if step else 0)
    slopes, b = path[step]
    by_hand, wrong = (
        (logistique.probabilite(*p, z) > 0.5) != species for p in (path[0], path[step])
    )
    # Back in mm, the score is across × flipper + up × bill + height.
    across, up = slopes / scale
    height, up = b - slopes @ (centre / scale), up or 1e-12
    return {
        "phase": _phase(step, slopes, b),
        "lines": [(-across / up, (math.log(p / (1 - p)) - height) / up) for p in LEVELS],
        "upsideDown": up < 0,
        "wrong": np.flatnonzero(wrong),
        "wrongByHand": int(by_hand.sum()),
        "error": logistique.erreur(slopes, b, z, species),
        "chance": 100 * logistique.probabilite(slopes, b, (bird - centre) / scale),
    }


def _phase(step: int, slopes: Valeurs, b: float) -> str:
    if step < STEPS:
        return "moving" if step else "start"
    z, species, *_ = _birds()
    steepness = math.hypot(*np.append(*logistique.gradient(slopes, b, z, species)))
    return "over" if steepness < FLAT else "unfinished"


@functools.lru_cache(maxsize=2)
def _descent(m: float, b: float, steps: int) -> list[tuple[Valeurs, float]]:
    z, species, centre, scale = _birds()
    normal = np.array([-m, 1]) * scale
    size = SHARPNESS / math.hypot(*normal)
    start = size * normal, size * (centre[1] - m * centre[0] - b)
    walk = marcher(lambda *p: logistique.gradient(p[0], p[1], z, species), start, RATE, steps)
    return [(slopes, height) for slopes, height in walk]


def still() -> Still:
    opening = setup()
    birds = opening["backdrop"]
    m, b = frame(**opening["params"] | {"step": STEPS})["lines"][LEVELS.index(0.5)]
    adelie = birds["species"] == 0
    traces = [
        Trace("points", birds["x"][adelie], birds["y"][adelie], "data", "Adélie"),
        Trace("points", birds["x"][~adelie], birds["y"][~adelie], "kept-0", "à jugulaire"),
        charts.line(m, b, "best"),
    ]
    across, up = birds["domains"]
    return Still(
        [Figure(Axe("Nageoire (mm)", across), Axe("Bec (mm)", up), traces)],
        "La droite trouvée par la descente sépare les deux espèces, à quelques manchots près.",
    )
