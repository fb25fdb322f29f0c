"""Stands in for kiwisolver, as far as matplotlib's constrained layout uses it.

There, the equations leave each variable one value, so solving them is enough. The inequalities only
fail for axes that have no room left, which matplotlib checks by itself.
"""

from typing import Self

import numpy as np

__version__ = "1.5.1"


class Value:
    """What a variable holds. Unlike the variable, whose `==` makes an equation, it can be a key."""

    def __init__(self, number: float = 0) -> None:
        self.number = number


ONE = Value(1)


class Expression:
    """A sum of multiples of values."""

    __array_ufunc__ = None

    def __init__(self, terms: dict[Value, float]) -> None:
        self.terms = terms

    def __add__(self, other: "Expression | float") -> "Expression":
        added = other.terms if isinstance(other, Expression) else {ONE: other}
        return Expression(self.terms | {k: self.terms.get(k, 0) + v for k, v in added.items()})

    def __mul__(self, factor: float) -> "Expression":
        return Expression({key: value * factor for key, value in self.terms.items()})

    def __sub__(self, other: "Expression | float") -> "Expression":
        return self + other * -1

    def __truediv__(self, divisor: float) -> "Expression":
        return self * (1 / divisor)

    def __eq__(self, other: "Expression | float") -> "Expression":  # type: ignore[override]
        """As a constraint, an expression is to be zero."""
        return self - other

    def __ge__(self, other: "Expression | float") -> "Expression":
        return Expression({})

    def __or__(self, strength: str) -> Self:
        return self


class Variable(Expression):
    def __init__(self, name: str = "") -> None:
        self.held = Value()
        super().__init__({self.held: 1})

    def value(self) -> float:
        return self.held.number


class Solver:
    def __init__(self) -> None:
        self._equations: list[Expression] = []
        self._known = {ONE: ONE.number}

    def addConstraint(self, constraint: Expression) -> None:
        self._equations.append(constraint)

    def addEditVariable(self, variable: Variable, strength: str) -> None:
        self.suggestValue(variable, 0)

    def suggestValue(self, variable: Variable, value: float) -> None:
        self._known[variable.held] = value

    def updateVariables(self) -> None:
        for value, number in self._known.items():
            value.number = number
        equations = [equation.terms for equation in self._equations]
        values = dict.fromkeys(value for terms in equations for value in terms)
        unknown = [value for value in values if value not in self._known]
        rows = [[terms.get(value, 0) for value in unknown] for terms in equations]
        rest = [
            -sum(factor * value.number for value, factor in terms.items() if value in self._known)
            for terms in equations
        ]
        for value, number in zip(unknown, np.linalg.lstsq(rows, rest)[0], strict=True):
            value.number = float(number)
