"""Houses that the reader adds, moves and removes: any number of them, in any arrangement."""

from typing import Literal

import numpy as np

from atelier.applets import state
from atelier.screen import Drawing
from descente import erreur, moindres_carres, predire
from descente.modele import Valeurs
from lecon.axes import Range, axis_from_zero

MOST = 60
LARGEST_AREA = 10_000
HIGHEST_PRICE = 100_000_000
RULES = {
    "houses": state.several(
        state.pair(state.number(0, LARGEST_AREA), state.number(0, HIGHEST_PRICE)), MOST
    ),
    "selected": state.whole(0, MOST - 1),
}
Arrangement = Literal["none", "one", "upright", "aligned", "scattered"]


def setup(x: Valeurs, y: Valeurs) -> Drawing:
    """The opening parameters, and the arrangements that a menu offers."""
    kept = np.linspace(0, len(x) - 1, min(len(x), MOST)).round().astype(int)
    sales = np.column_stack([x, y])[kept]
    few = sales[np.argsort(sales[:, 0])][np.linspace(0, len(sales) - 1, 5).astype(int)]
    axes = axis_from_zero(x), axis_from_zero(y)
    outlier = [round(0.12 * axes[0][1]), round(0.97 * axes[1][1], -3)]
    return {
        "params": {"houses": sales, "selected": int(sales[:, 1].argmax()), "axes": axes},
        "backdrop": {
            "menu": {
                "sales": sales,
                "outlier": np.vstack([sales[: MOST - 1], outlier]),
                "few": few,
                "aligned": np.column_stack([few[:, 0], predire(1500, 20_000, few[:, 0])]),
                "upright": np.column_stack([np.full(len(few), round(x.mean())), few[:, 1]]),
                "none": [],
            },
            "most": MOST,
            "ranges": ((0, LARGEST_AREA), (0, HIGHEST_PRICE)),
        },
    }


def coordinates(houses: list[list[float]]) -> tuple[Valeurs, Valeurs]:
    """Areas count to the hundredth of a m²: closer ones would give slopes made of rounding."""
    x, y = np.array(houses, dtype=float).reshape(-1, 2).T
    return x.round(2), y


def widened(axes: tuple[Range, Range], x: Valeurs, y: Valeurs) -> list[Range]:
    """The usual axes, stretched if a house lies beyond them."""
    return [
        (low, min(most, 1.05 * values.max()) if (values > high).any() else high)
        for (low, high), values, most in zip(
            axes, (x, y), (LARGEST_AREA, HIGHEST_PRICE), strict=True
        )
    ]


def best_line(x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """With a single area, every line through the mean price is as good: this is the flat one."""
    return moindres_carres(x, y) if np.ptp(x) else (0.0, float(y.mean()))


def arrangement(x: Valeurs, y: Valeurs) -> Arrangement:
    if len(x) < 2:
        return "one" if len(x) else "none"
    if not np.ptp(x):
        return "upright"
    # Below this, the error shows as 0 $².
    return "aligned" if erreur(*best_line(x, y), x, y) < 0.5 else "scattered"
