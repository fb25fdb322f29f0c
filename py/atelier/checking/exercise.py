"""Check a student's function by what it returns, and name the mistake when it is a known one."""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypedDict

import numpy as np

import descente
from atelier import lesson
from atelier.advice.errors import Failure
from atelier.advice.explanations import DOTS, UNCALLED
from atelier.cells.output import Transcript
from descente.modele import Valeurs

# How many times a trial that draws random numbers is made.
DRAWS = 6
# Where an exercise asks for an estimate, one within this many tolerances is only too coarse.
NEAR = 8
HUGE = 1e9
Function = Callable[..., Any]
Arguments = tuple[Any, ...]


class Exercise(TypedDict):
    """Its fields are Python source, except the name and the mistakes' messages."""

    function: str
    solution: str
    trials: list[str]
    mistakes: list[tuple[str, str]]
    picture: str
    tolerance: float


class Verdict(TypedDict, total=False):
    passed: bool
    message: str
    example: dict[str, str]
    failure: Failure


class Trial(NamedTuple):
    arguments: Arguments
    expected: Valeurs


def check(
    exercise: Exercise,
    namespace: dict[str, object],
    explain: Callable[[Exception], Failure],
    transcript: Transcript,
) -> Verdict:
    name = exercise["function"]
    function = namespace.get(name)
    if not callable(function):
        return _failed(f"Votre code doit définir une fonction nommée `{name}`.")
    if function in vars(descente).values():
        return _failed(f"Cette fonction `{name}` est celle de `descente` : écrivez la vôtre.")
    solution = _define(exercise["solution"], name)
    trials = [Trial(given, np.array(_call(solution, given), float)) for given in _inputs(exercise)]
    answers = []
    with transcript.muted(), np.errstate(all="ignore"):
        for trial in trials:
            written = transcript.written
            try:
                answer = _call(function, trial.arguments)
            except Exception as error:
                message = "Votre fonction s’est interrompue pendant cet essai."
                failure = explain(error)
                return _failed(message, _example(name, trial, None)) | {"failure": failure}
            if flaw := _flaw(answer, printed=transcript.written > written):
                return _failed(flaw, _example(name, trial, _written(answer)))
            answers.append(answer)
        verdict = _judge(exercise, trials, answers)
        compare = lesson.part("exercise_figures").compare
        figures = compare(exercise["picture"], name, function, solution)
    for figure in figures:
        transcript.add_figure(figure)
    return verdict


def _judge(exercise: Exercise, trials: list[Trial], answers: list[Any]) -> Verdict:
    name, tolerance = exercise["function"], exercise["tolerance"]
    pairs = list(zip(trials, answers, strict=True))
    wrong = [(trial, got) for trial, got in pairs if not _close(got, trial.expected, tolerance)]
    if not wrong:
        return {"passed": True, "message": f"Votre fonction réussit les {len(trials)} essais."}
    trial, got = wrong[0]
    example = _example(name, trial, _written(got))
    for message, source in exercise["mistakes"]:
        mistake = _define(source, name)
        # A mistake may well give nan on a drawn trial, and must still be recognised.
        if all(_close(g, _call(mistake, t.arguments), tolerance, nan=True) for t, g in pairs):
            return _failed(message, example)
    if not np.isfinite(np.array(got, float)).all():
        message = (
            "Votre fonction renvoie `nan` ou `inf`, qui ne sont pas de vrais nombres. Cherchez "
            "une division par zéro, ou un calcul qui grandit sans fin."
        )
    elif np.size(got) != trial.expected.size:
        message = f"Il faut renvoyer {_count(trial.expected.size)}, et non {_count(np.size(got))}."
        if np.size(got) == 1:
            message += " Un `return` placé dans une boucle l’arrête dès le premier tour."
        elif np.size(got) > trial.expected.size:
            message += " Il manque peut-être une somme ou une moyenne."
    elif len({_written(answer) for answer in answers}) == 1:
        message = (
            "Votre fonction renvoie toujours la même chose. Vérifiez qu’elle utilise ses "
            "arguments et, si elle a une boucle, que celle-ci tourne."
        )
    elif np.abs(np.array(got, float)).max() > HUGE * (1 + np.abs(trial.expected).max()):
        message = (
            "Ce résultat est immense. S’il vient d’une descente, elle diverge : vérifiez les "
            "signes et les parenthèses de ce qui la précède."
        )
    elif tolerance >= 0.001 and all(_close(g, t.expected, NEAR * tolerance) for t, g in pairs):
        percent = f"{100 * tolerance:g}".replace(".", ",")
        message = f"Vous y êtes presque, mais pas à {percent}\u00a0% près. Affinez votre calcul."
    else:
        message = "Le résultat n’est pas le bon. Refaites ce calcul à la main, et comparez."
    return _failed(message, example)


def _flaw(answer: object, printed: bool) -> str | None:
    """What keeps an answer from being numbers at all."""
    if answer is None and printed:
        return (
            "Votre fonction affiche son résultat avec `print`, mais ne le renvoie pas. "
            "Remplacez `print` par `return`."
        )
    if answer is None:
        return "Votre fonction ne renvoie rien : il lui manque un `return`."
    try:
        parts = np.array(answer, dtype=object).ravel()
        if any(part is Ellipsis for part in parts):
            return DOTS
        if any(map(callable, parts)):
            return UNCALLED
        if not any(part is None or isinstance(part, str | bytes | complex) for part in parts):
            np.array(answer, dtype=float)
            return None
    except (TypeError, ValueError, OverflowError):
        pass
    return "Votre fonction doit renvoyer un nombre, ou une simple suite de nombres."


def _inputs(exercise: Exercise) -> Iterator[Arguments]:
    """Each trial is a call of the function. Here that call only hands back its arguments."""
    chance = random.Random()

    def cloud() -> tuple[list[float], list[float]]:
        x = [tenths / 10 for tenths in chance.sample(range(5, 30), chance.randint(3, 7))]
        slope, height = chance.uniform(1, 3), chance.uniform(2, 5)
        return x, [round(slope * value + height + chance.uniform(-1, 1), 1) for value in x]

    names = {
        exercise["function"]: lambda *arguments: arguments,
        "nombre": lambda low, high: round(chance.uniform(low, high), 3),
        "entier": chance.randint,
        "nuage": cloud,
    }
    for trial in exercise["trials"]:
        drawn = [eval(trial, names) for _ in range(DRAWS)]
        yield from {repr(arguments): arguments for arguments in drawn}.values()


def _define(source: str, name: str) -> Function:
    namespace: dict[str, Any] = {"np": np}
    exec(source, namespace)
    return namespace[name]  # type: ignore[no-any-return]


def _call(function: Function, arguments: Arguments) -> Any:  # noqa: ANN401
    """Lists become fresh arrays, so that a function that changes them harms no other call."""
    answer = function(*(np.array(a, float) if isinstance(a, list) else a for a in arguments))
    return list(answer) if isinstance(answer, Iterator) else answer


def _close(answer: object, expected: object, tolerance: float, nan: bool = False) -> bool:
    got, wanted = (np.array(values, dtype=float).ravel() for values in (answer, expected))
    return got.size == wanted.size and np.allclose(got, wanted, tolerance, 1e-9, equal_nan=nan)


def _failed(message: str, example: dict[str, str] | None = None) -> Verdict:
    return {"passed": False, "message": message, "example": example or {}}


def _example(name: str, trial: Trial, got: str | None) -> dict[str, str]:
    call = f"{name}({', '.join(map(_written, trial.arguments))})"
    return {"call": call, "expected": _written(trial.expected)} | ({"got": got} if got else {})


def _written(value: object, depth: int = 0) -> str:
    """As one would type it, to seven digits: more than the default tolerance tells apart."""
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, list | tuple) and depth < 2:
        shown = [_written(part, depth + 1) for part in value[:8]] + ["…"] * (len(value) > 8)
        return f"[{', '.join(shown)}]"
    return f"{value + 0:.7g}" if isinstance(value, float) else f"{value!r:.80}"


def _count(size: int) -> str:
    return {0: "une suite vide", 1: "un seul nombre"}.get(size, f"{size} nombres")
