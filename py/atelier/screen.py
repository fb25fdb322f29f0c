"""Values and figures as the page takes them, without what a screen could not tell apart."""

import json
import math
from operator import methodcaller
from typing import Any, TypeAlias

import numpy as np

from descente.dessin.figure import Axe, Figure, Trace
from descente.modele import Valeurs

Drawing: TypeAlias = dict[str, Any]

FEW = 2_000
# Finer than a dot's radius on the widest plot.
GRID = 240, 120


def to_json(drawing: Drawing) -> str:
    """Refuses NaN and infinity, so that neither can reach the screen."""
    return json.dumps(
        drawing, allow_nan=False, separators=(",", ":"), default=methodcaller("tolist")
    )


def thinned(values: Valeurs, scale: float) -> Valeurs:
    """`values` without the digits too fine to see on an axis of length `scale`."""
    return values.round(3 - math.floor(math.log10(scale)))


def drawing(figure: Figure) -> Drawing:
    return {
        "title": figure.titre,
        "x": _axis(figure.x),
        "y": _axis(figure.y),
        "sameScale": figure.meme_echelle,
        "bare": figure.x.graduations == figure.y.graduations == [],
        "traces": [_trace(trace, figure) for trace in figure.traces],
    }


def _axis(axe: Axe) -> Drawing:
    return {"title": axe.titre, "domain": axe.domaine, "unit": axe.unite, "labels": axe.graduations}


def _trace(trace: Trace, figure: Figure) -> Drawing:
    x, y = np.asarray(trace.x, dtype=float), np.asarray(trace.y, dtype=float)
    if trace.genre != "droites":
        x, y = (_rounded(values, axis) for values, axis in zip((x, y), figure[:2], strict=True))
    if trace.genre == "trajet":
        moves = np.r_[True, (x[1:] != x[:-1]) | (y[1:] != y[:-1])]
        x, y = x[moves], y[moves]
    if x.ndim == 1 and len(x) > FEW:
        kept = _visible(x, y, figure) if trace.genre in ("points", "cercles") else _outline(y)
        x, y = x[kept], y[kept]
    elif len(x) > FEW:
        x, y = (rows[:: len(rows) // FEW + 1] for rows in (x, y))
    return {"kind": trace.genre, "x": x, "y": y, "colour": trace.couleur, "name": trace.nom}


def _rounded(values: Valeurs, axis: Axe) -> Valeurs:
    """To a ten-thousandth of the axis or so, where that can be counted."""
    length = axis.domaine[1] - axis.domaine[0]
    return thinned(values, length) if 1e-100 < length < 1e100 > abs(values).max() else values


def _visible(x: Valeurs, y: Valeurs, figure: Figure) -> np.ndarray:
    """The rank of one point in each occupied cell of a grid."""
    column, row = (
        np.interp(values, axis.domaine, (0, size - 1)).astype(int)
        for values, axis, size in zip((x, y), figure[:2], GRID, strict=True)
    )
    grid = np.full(GRID, -1)
    grid[column, row] = np.arange(len(x))
    return grid[grid >= 0]


def _outline(y: Valeurs) -> np.ndarray:
    """The ranks of a long curve's start and end, and of each stretch's extremes."""
    stretch = -(-len(y) // (FEW // 4))
    blocks = np.pad(y, (0, -len(y) % stretch), mode="edge").reshape(-1, stretch)
    starts = np.arange(0, len(y), stretch)
    kept = np.zeros(len(y), dtype=bool)
    lows, highs = starts + blocks.argmin(axis=1), starts + blocks.argmax(axis=1)
    kept[np.r_[: FEW // 4, lows, highs, -1]] = True
    return np.flatnonzero(kept)
