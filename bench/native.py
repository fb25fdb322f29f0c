"""The Python API on small and large data, against NumPy doing the same job with no checks."""

import timeit
from collections.abc import Callable

import numpy as np

from descente import ajuster, descendre, moindres_carres
from descente.modele import Valeurs

STEPS = 200


def plain_descent(x: Valeurs, y: Valeurs) -> list[float]:
    m = b = 0.0
    errors = []
    for _ in range(STEPS):
        gaps = y - (m * x + b)
        errors.append(float(np.mean(gaps**2)))
        m, b = m + 0.2 * np.mean(x * gaps), b + 0.2 * np.mean(gaps)
    return errors


def seconds(function: Callable[[Valeurs, Valeurs], object], x: Valeurs, y: Valeurs) -> float:
    return min(timeit.repeat(lambda: function(x, y), number=1, repeat=9))


def main() -> None:
    pairs: dict[str, tuple[Callable[[Valeurs, Valeurs], object], ...]] = {
        "moindres_carres / polyfit": (moindres_carres, lambda x, y: np.polyfit(x, y, 1)),
        "ajuster / polyfit": (ajuster, lambda x, y: np.polyfit(x, y, 1)),
        "descendre / plain loop": (lambda x, y: descendre(x, y, 0.1, STEPS), plain_descent),
    }
    for size in (30, 3_000, 200_000):
        x, y = np.random.default_rng(size).uniform(0, 3, (2, size))
        for name, functions in pairs.items():
            ours, reference = (seconds(function, x, y) for function in functions)
            print(f"{size:7} points  {name:26} {1000 * ours:8.2f} ms  {ours / reference:.2f}×")
