"""What one student's answer or exercise is worth, as a cell of the class's grid."""

from typing import Any, TypedDict

from atelier.classroom.copies import Cell, printable
from descente.coulisses.typographie import lire_nombre

Part = dict[str, Any]
"""As descente_site/delivery/catalogue.py writes it."""


class Outcome(TypedDict):
    """Of checking an exercise again. It comes from the worker where the student's code ran."""

    code: str
    passed: bool
    message: str
    mistake: int | None


class Mark(TypedDict):
    state: str
    """An exercise is "passed" or "failed"; an answer is "right", "mended" or "wrong"."""
    lines: list[str]
    code: str
    errors: list[str]
    """The wrong choices of the first answer, or the named mistake."""


def exercise(part: Part, cell: Cell, outcome: Outcome) -> Mark:
    lines = [printable(outcome["message"], 600)]
    if outcome["code"] != cell["codes"][0]:
        lines.append("C’est une version antérieure qui réussit : le code a changé depuis.")
    if cell["claimed"] and not outcome["passed"]:
        lines.append("Le fichier donne cet exercice pour réussi, ce qui n’a pas pu être confirmé.")
    if attempts := cell["attempts"]:
        lines.append(f"D’après le fichier : {attempts} vérification{'s' * (attempts > 1)}.")
    if cell["opened"]:
        lines.append(f"Aide ouverte : {', '.join(cell['opened'])}.")
    named = dict(enumerate(message for message, _ in part["exercise"]["mistakes"]))
    mistake = outcome["mistake"]
    return {
        "state": "passed" if outcome["passed"] else "failed",
        "lines": lines,
        "code": outcome["code"],
        "errors": [named[mistake]] if mistake in named and not outcome["passed"] else [],
    }


def question(part: Part, first: list[str], last: list[str]) -> Mark | None:
    """None for a choice that the question no longer offers."""
    choices = part.get("choices")
    if not (first and last) or (choices and not {*first, *last} <= choices.keys()):
        return None

    def worded(value: list[str]) -> str:
        texts = [choices[key] for key in dict.fromkeys(value)] if choices else value[:1]
        return ", ".join(f"« {printable(text, 300)} »" for text in texts)

    at_first, at_last = _is_right(part, first), _is_right(part, last)
    lines = [f"Première réponse : {worded(first)}", f"Dernière réponse : {worded(last)}"]
    errors = [] if at_first else [worded(first)]
    if choices and (wrong := [key for key in choices if key in first and key not in part["right"]]):
        errors = [worded([key]) for key in wrong]
    elif choices and errors:
        errors = [f"seulement {worded(sorted(first, key=list(choices).index))}"]
    return {
        "state": "wrong" if not at_last else "right" if at_first else "mended",
        "lines": [f"Réponse : {worded(last)}"] if first == last else lines,
        "code": "",
        "errors": errors,
    }


def _is_right(part: Part, value: list[str]) -> bool:
    if "choices" in part:
        return set(value) == set(part["right"])
    answer, tolerance = part["number"]
    try:
        number = lire_nombre(value[0])
    except ValueError:
        return False
    return bool(abs(number - answer) <= tolerance)
