"""Constrained layout against kiwisolver, and triangles against Qhull."""

import numpy as np
from matplotlib import _layoutgrid, _qhull
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.tri import Triangulation
from numpy.testing import assert_allclose

from standins import constraints, triangles


def positions(seed):
    rng = np.random.default_rng(seed)
    figure = Figure(layout="constrained")
    for part in figure.subfigures(1, rng.integers(1, 3), squeeze=False).flat:
        rows, columns = rng.integers(1, 3, 2)
        grid = part.subplots(rows, columns, squeeze=False, width_ratios=rng.uniform(1, 2, columns))
        for axes in grid.flat:
            axes.set(
                xticks=[], yticks=[], title="T\n" * rng.integers(3), ylabel="y" * rng.integers(2)
            )
        if rng.random() < 0.5:
            part.colorbar(ScalarMappable(), ax=grid[0], ticks=[])
    figure.get_layout_engine().execute(figure)
    return [axes.get_position().extents for axes in figure.axes]


def test_axes_are_placed_alike(monkeypatch):
    expected = [positions(seed) for seed in range(8)]
    monkeypatch.setattr(_layoutgrid, "kiwi", constraints)
    for seed, theirs in enumerate(expected):
        assert_allclose(positions(seed), theirs, atol=1e-6)


def test_scattered_points_get_the_same_triangles_and_edges():
    for rng in map(np.random.default_rng, range(40)):
        x, y = rng.normal(size=(2, rng.integers(3, 60)))
        mine, theirs = triangles.delaunay(x, y)[0], _qhull.delaunay(x, y, 0)[0]
        assert sorted(np.sort(mine).tolist()) == sorted(np.sort(theirs).tolist())
        edges = triangles.Triangulation(x, y, mine, ()).get_edges()
        assert sorted(edges.tolist()) == sorted(Triangulation(x, y).edges.tolist())


def test_points_on_circles_are_covered_exactly_once():
    for count in range(3, 12):
        grid = np.add.outer(np.arange(count), 1j * np.arange(4)).ravel()
        ring = np.exp(2j * np.pi * np.arange(count) / count)
        for points, area in (grid, 3 * (count - 1)), (ring, count * ring[1].imag / 2):
            a, b, c = points[triangles.delaunay(points.real, points.imag)[0]].T
            assert_allclose(((c - a) * (b - a).conjugate()).imag.sum() / 2, area)
