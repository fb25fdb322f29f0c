"""Check the values that a student's program leaves in its variables.

The expected value is never shown, as it would be the answer.
"""

import numpy as np

from atelier.advice.explanations import DOTS, uncalled
from atelier.checking import values
from atelier.checking.verdict import Exercise, Verdict, failed, passed
from descente.modele import Valeurs


def judge(exercise: Exercise, namespace: dict[str, object]) -> Verdict:
    """The first variable that is wrong gives the verdict."""
    names, tolerance = exercise["variables"], exercise["tolerance"]
    right = values.run(exercise["reference"])
    for name in names:
        if name not in namespace:
            return failed(f"Votre code doit donner une valeur à la variable `{name}`.")
        value, expected = namespace[name], np.array(right[name], dtype=float)
        example = {"got": f"{name} = {values.written(value)}"}
        if (got := values.as_numbers(value)) is None:
            return failed(_not_numbers(name, value), example)
        if values.close(got, expected, tolerance):
            continue
        for rank, (message, source) in enumerate(exercise["mistakes"]):
            its = values.as_numbers(values.run(f"{exercise['solution']}\n{source}")[name])
            if its is not None and values.same_mistake(got, its, expected, tolerance):
                return failed(message, example) | {"mistake": rank}
        return failed(_wrong_numbers(name, got, expected, tolerance), example)
    *others, last = (f"`{name}`" for name in names)
    if not others:
        return passed(f"{last} a la bonne valeur.")
    return passed(f"{', '.join(others)} et {last} ont les bonnes valeurs.")


def _not_numbers(name: str, value: object) -> str:
    if any(part is ... for part in values.parts(value)):
        return DOTS
    if callable(value):
        return uncalled(getattr(value, "__name__", name))
    return f"`{name}` doit être un nombre, ou une simple suite de nombres."


def _wrong_numbers(name: str, got: Valeurs, expected: Valeurs, tolerance: float) -> str:
    if got.size != expected.size:
        wanted, held = values.count(expected.size), values.count(got.size)
        return f"`{name}` doit contenir {wanted}, et non {held}."
    return f"`{name}` n’a pas la bonne valeur. {values.nearly([(got, expected)], tolerance)}"
