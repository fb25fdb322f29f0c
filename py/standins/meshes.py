"""Meshes of many cells, coloured all at once by the centres of the pixels."""

import numpy as np

from standins.coverage import Shades, Window
from standins.outline import Floats, ranks

PIXELS_AT_ONCE = 300_000


def grid(x: Floats, y: Floats, colours: Floats, window: Window) -> Shades:
    """`x` and `y` are the ordered edges of its columns and rows."""
    left, top, right, bottom = window
    column = np.digitize(np.arange(left, right) + 0.5, x) - 1
    row = np.digitize(np.arange(top, bottom) + 0.5, y) - 1
    # Pixels outside the mesh fall in a last, transparent row or column.
    table = np.zeros((len(y), len(x), 4), np.float32)
    table[:-1, :-1] = colours
    picture: Shades = table[row[:, None], column]
    return picture


def triangles(corners: Floats, colours: Floats, window: Window) -> Shades:
    """Each blends the colours of its three corners."""
    size = np.subtract(window[2:], window[:2])
    picture = np.zeros((size[1], size[0], 4), np.float32)
    finite = np.isfinite(corners).all(axis=(1, 2))
    corners, colours = corners[finite] - window[:2], colours[finite]
    low = np.ceil(corners.min(axis=1) - 0.5).clip(0, size).astype(int)
    spans = np.floor(corners.max(axis=1) + 0.5).clip(0, size).astype(int) - low
    counts, points = spans.prod(axis=1), corners @ np.array([1, 1j])
    for some in np.array_split(np.arange(len(counts)), counts.sum() // PIXELS_AT_ONCE + 1):
        i, rank = ranks(counts[some])
        i = some[i]
        y, x = np.divmod(rank, spans[i, 0]) + low[i].T[::-1]
        rays = points[i] - (x + 0.5 + 1j * (y + 0.5))[:, None]
        areas = (rays[:, [1, 2, 0]].conjugate() * rays[:, [2, 0, 1]]).imag
        with np.errstate(all="ignore"):
            weights = areas / areas.sum(axis=1, keepdims=True)
        inside = (weights > -1e-9).all(axis=1)
        picture[y[inside], x[inside]] = np.einsum("nk,nkc->nc", weights[inside], colours[i[inside]])
    return picture
