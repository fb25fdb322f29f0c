"""A network of about a thousand parameters, after any number of steps on a curve."""

import functools

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing
from descente import marcher, reseau
from descente.dessin.figure import Axe, Figure, Trace
from descente.entrainement import Parametres

STEPS = 1500
RATE = 0.05
# The parameters are remembered every so many steps, so that playing on costs only the new ones.
CHECKPOINT = 10
X, FINE_X = np.linspace(-1, 1, 30), np.linspace(-1.1, 1.1, 90)
CURVES = {
    "wave": 0.8 * np.sin(5 * X),
    "bump": 1.5 * np.exp(-12 * (X - 0.2) ** 2) - 0.7,
    "stair": 0.7 * np.sign(X + 0.25),
}
AXES = Axe("x", (-1.1, 1.1)), Axe("y", (-1.3, 1.3))
STATE = {"curve": state.among(*CURVES), "step": state.whole(0, STEPS)}
SHOWN = marcher, reseau.couches, reseau.gradient


def setup() -> Drawing:
    return {
        "params": {"curve": "wave", "step": 0},
        "backdrop": {
            "x": X.round(4),
            "fineX": FINE_X.round(4),
            "curves": {name: values.round(4) for name, values in CURVES.items()},
            "domains": [axis.domaine for axis in AXES],
            "parameters": sum(part.size for part in reseau.au_hasard()),
            "steps": STEPS,
        },
    }


def frame(curve: str, step: int) -> Drawing:
    parameters = _walk(_checkpoint(curve, step // CHECKPOINT), curve, step % CHECKPOINT)
    return {
        "phase": "start" if step == 0 else "moving" if step < STEPS else "over",
        "y": reseau.predire(parameters, FINE_X).round(3),
        "error": reseau.erreur(parameters, X, CURVES[curve]),
    }


@functools.cache
def _checkpoint(curve: str, rank: int) -> Parametres:
    return _walk(_checkpoint(curve, rank - 1), curve, CHECKPOINT) if rank else reseau.au_hasard()


def _walk(start: Parametres, curve: str, steps: int) -> Parametres:
    *_, last = marcher(lambda *p: reseau.gradient(p, X, CURVES[curve]), start, RATE, steps)
    return last


def still() -> Still:
    points = Trace("points", X, CURVES["wave"], "data")
    return Still(
        [
            Figure(
                *AXES, [points, Trace("courbe", FINE_X, frame("wave", step)["y"], "line")], title
            )
            for title, step in {"Au départ": 0, "Après la descente": STEPS}.items()
        ],
        "Le réseau part d’une courbe quelconque. La descente la plie jusqu’à ce qu’elle suive "
        "les points.",
    )
