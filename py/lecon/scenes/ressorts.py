"""A rod pulled by a spring from each house, one instant at a time. x is in m²."""

import math

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing
from descente import erreur, gradient, moindres_carres, predire
from descente.modele import Valeurs
from descente.ressorts import Tige, avancer, force_et_couple
from lecon import charts
from lecon import houses as editable
from lecon.axes import Range

# Pulls and speeds, as shares of the price axis: too small to see, and too small to read.
INVISIBLE = 1e-3
AT_REST = 1e-8
# Time enough to come to rest from anywhere.
LONGEST_SECONDS = 120
STATE = editable.RULES | {"line": state.LINE, "speed": state.LINE, "free": state.SWITCH}
SHOWN = avancer, force_et_couple, gradient


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    opening = editable.setup(x, y)
    opening["params"] |= {"line": _crooked(x, y), "speed": (0, 0), "free": False, "seconds": 0}
    return opening


def _crooked(x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """Too high and tilted the wrong way, so that both the force and the torque show."""
    return round(-0.4 * y.max() / x.max(), -1), round(0.95 * y.max(), -3)


def frame(
    houses: list[list[float]],
    axes: tuple[Range, Range],
    line: list[float],
    speed: list[float],
    free: bool,
    seconds: float,
) -> Drawing:
    """`next` is the rod `seconds` later, unless it is held or at rest."""
    x, y = editable.coordinates(houses)
    widened, arrangement = editable.widened(axes, x, y), editable.arrangement(x, y)
    drawing = {"x": x, "y": y, "axes": widened, "arrangement": arrangement}
    if arrangement == "none":
        return drawing | {"springs": None, "next": None}
    rod, height = Tige(*line, *speed), widened[1][1]
    force, torque = force_et_couple(rod.m, rod.b, x, y)
    resting = _unrest(rod, x, y) <= AT_REST * height
    return drawing | {
        "springs": {
            "ends": predire(rod.m, rod.b, x),
            "pivot": (x.mean(), predire(rod.m, rod.b, x.mean())),
            "force": force,
            "torque": torque,
            "twist": torque / _arm(x),
            "energy": erreur(rod.m, rod.b, x, y),
            "resting": resting,
        },
        "next": _later(rod, x, y, seconds, height) if free and not resting else None,
    }


def _later(rod: Tige, x: Valeurs, y: Valeurs, seconds: float, height: float) -> Drawing:
    """Once its swings are too small to see, the rod goes through the rest of them at once."""
    rod = avancer(rod, x, y, seconds)
    if _unrest(rod, x, y) <= INVISIBLE * height:
        for _ in range(LONGEST_SECONDS):
            rod = avancer(rod, x, y, 1)
            if _unrest(rod, x, y) <= AT_REST * height / 2:
                rod = Tige(rod.m, rod.b)
                break
    return {"line": rod[:2], "speed": rod[2:]}


def _arm(x: Valeurs) -> float:
    """A typical distance from the pivot. Divided by it, a torque can be compared with a force."""
    return max(float(x.std()), 1e-3)


def _unrest(rod: Tige, x: Valeurs, y: Valeurs) -> float:
    """The pulls on the rod and its speeds, together, in dollars."""
    force, torque = force_et_couple(rod.m, rod.b, x, y)
    arm = _arm(x)
    return math.hypot(force, torque / arm, rod.montee, rod.rotation * arm)


def still(x: Valeurs, y: Valeurs) -> Still:
    held, best = _crooked(x, y), moindres_carres(x, y)
    return Still(
        [
            charts.scatter(
                x, y, charts.gaps(*held, x, y), charts.line(*held, "line"), title="Retenue"
            ),
            charts.scatter(
                x, y, charts.gaps(*best, x, y), charts.line(*best, "best"), title="Au repos"
            ),
        ],
        "Un ressort vertical relie chaque maison à la droite. Lâchée, la droite s’arrête là où "
        "les ressorts s’équilibrent : c’est la meilleure droite.",
    )
