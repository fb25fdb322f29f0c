"""« Vérifier »: judge the code that has just run, and draw what it does."""

import random
import sys

import numpy as np

import descente
from atelier import lesson
from atelier.advice.evidence import tree_of
from atelier.cells.output import Transcript
from atelier.checking import functions, values, variables
from atelier.checking.trials import Function
from atelier.checking.verdict import Exercise, Verdict, failed
from descente.dessin.figure import Figure


def check(
    exercise: Exercise,
    code: str,
    namespace: dict[str, object],
    explain: functions.Explain,
    transcript: Transcript,
) -> Verdict:
    name, figures = exercise["function"], []
    function = namespace.get(name)
    with transcript.muted(), np.errstate(all="ignore"):
        if exercise["variables"]:
            return variables.judge(exercise, namespace)
        if not callable(function):
            return failed(f"Votre code doit définir une fonction nommée `{name}`.")
        if function in vars(descente).values():
            return failed(f"Cette fonction `{name}` est celle de `descente` : écrivez la vôtre.")
        _seed()
        verdict = functions.judge(exercise, function, tree_of(code), explain)
        if exercise["picture"] and "failure" not in verdict:
            figures = _picture(exercise, function, verdict["passed"])
    for figure in figures:
        transcript.add_figure(figure)
    return verdict


def _seed() -> None:
    """A function that draws at random makes the same draws at each check."""
    random.seed(0)
    if generator := sys.modules.get("numpy.random"):
        generator.seed(0)


def _picture(exercise: Exercise, function: Function, passed: bool) -> list[Figure]:
    solution = None if passed else values.run(exercise["solution"])[exercise["function"]]
    compare = lesson.part("exercise_figures").compare
    return list(compare(exercise["picture"], exercise["function"], function, solution))
