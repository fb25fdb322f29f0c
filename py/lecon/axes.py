"""Axes that several scenes share."""

from descente.modele import Valeurs

Range = tuple[float, float]


def axis_from_zero(values: Valeurs) -> Range:
    """A range that shows zero, where the intercept is read, and leaves room past the data."""
    return 1.15 * min(0.0, float(values.min())), 1.15 * max(0.0, float(values.max()))
