"""Place a line by hand through the houses, then compare it with the best one.

x is in m² and y in dollars.
"""

import math

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing
from descente import erreur, moindres_carres, predire
from descente.modele import Valeurs
from lecon import charts
from lecon.axes import axis_from_zero

CLOSE_SCORE = 97
FAIR_SCORE = 85
STATE = {
    "m": state.ANY_NUMBER,
    "b": state.ANY_NUMBER,
    "area": state.ANY_NUMBER,
    "guess": state.optional(state.LINE),
}
SHOWN = predire, erreur, moindres_carres


def example_area(x: Valeurs) -> float:
    """That of the house which the prose puts on sale: a round one, a little above the mean."""
    return min(10.0 * math.ceil(x.mean() / 10 + 1), float(x.max()))


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    # It opens on the model that the reader has just met: always answer the mean.
    line = {"m": 0, "b": round(y.mean())}
    return {
        "params": {"x": x, "y": y, **line, "area": example_area(x), "guess": None},
        "backdrop": {"x": axis_from_zero(x), "y": axis_from_zero(y)},
    }


def frame(
    x: Valeurs, y: Valeurs, m: float, b: float, area: float, guess: tuple[float, float] | None
) -> Drawing:
    """`guess` is the line that the reader committed to. Until then the best line stays hidden."""
    error = erreur(m, b, x, y)
    return {
        "error": error,
        "typicalGap": math.sqrt(error),
        "price": predire(m, b, area),
        "predictions": predire(m, b, x),
        "reveal": None if guess is None else _reveal(x, y, guess),
    }


def _reveal(x: Valeurs, y: Valeurs, guess: tuple[float, float]) -> Drawing:
    m, b = moindres_carres(x, y)
    least, guessed = math.sqrt(erreur(m, b, x, y)), math.sqrt(erreur(*guess, x, y))
    score = round(100 * least / guessed) if guessed > least else 100
    return {
        "m": m,
        "b": b,
        "typicalGap": least,
        "guessedGap": guessed,
        "score": score,
        "verdict": "close" if score >= CLOSE_SCORE else "fair" if score >= FAIR_SCORE else "far",
    }


def still(x: Valeurs, y: Valeurs) -> Still:
    mean = charts.line(0, y.mean(), "line", "le prix moyen")
    best = charts.line(*moindres_carres(x, y), "best", "la meilleure droite")
    return Still(
        [charts.scatter(x, y, mean, best)],
        "Chaque point est une maison. La droite horizontale répond toujours le prix moyen ; "
        "la meilleure droite suit la tendance.",
    )
