"""Stands in for `matplotlib._qhull` and `matplotlib._tri`: enough for meshes and 3D surfaces."""

import numpy as np

from standins import refusal
from standins.outline import Floats, Integers

TriContourGenerator = TrapezoidMapTriFinder = refusal(
    "Ici, les courbes de niveau et l’interpolation sur des triangles ne sont pas disponibles. "
    "Calculez vos valeurs sur une grille (np.meshgrid), puis utilisez contour ou contourf."
)


def delaunay(x: Floats, y: Floats, verbose: int = 0) -> tuple[Integers, None]:
    """Grows the mesh from its shortest edge: each edge takes the point that sees it widest."""
    points, original = np.unique(x + 1j * y, return_index=True)
    if len(points) < 3:
        raise ValueError("x and y arrays must consist of at least 3 unique points")
    points = (points - points.mean()) / abs(points - points.mean()).max()
    nearest = 1 + int(abs(points[1:] - points[0]).argmin())
    waiting, triangles = [(0, nearest), (nearest, 0)], []
    done: set[tuple[int, int]] = set()
    while waiting:
        a, b = waiting.pop()
        seen = (points[b] - points) * (points[a] - points).conjugate()
        on_left = np.flatnonzero(seen.imag > 1e-12)
        if (a, b) in done or not len(on_left):
            continue
        angles = np.angle(seen[on_left])
        # Points on one circle, as in a grid, are joined as a fan from the first of them.
        ties = on_left[angles > angles.max() - 1e-9]
        if ties[0] < min(a, b):
            c = int(ties[0])
        else:
            turns = np.angle((points[ties] - points[a]) / (points[b] - points[a]))
            c = int(ties[turns.argmin() if a < b else turns.argmax()])
        triangles.append((a, b, c))
        done |= {(a, b), (b, c), (c, a)}
        waiting += [(c, b), (a, c)]
    if not triangles:
        raise RuntimeError("Ces points sont alignés\u00a0: ils ne forment aucun triangle.")
    return original[triangles].astype(np.int32), None


class Triangulation:
    get_neighbors = calculate_plane_coefficients = TriContourGenerator

    def __init__(
        self, x: Floats, y: Floats, triangles: Integers, mask: Integers, *_: object
    ) -> None:
        self._triangles = triangles
        self.set_mask(mask)

    def set_mask(self, mask: Integers) -> None:
        self._shown = self._triangles[~mask] if len(mask) else self._triangles

    def get_edges(self) -> Integers:
        edges = self._shown[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        return np.unique(np.sort(edges)[:, ::-1], axis=0)
