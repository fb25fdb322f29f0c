"""Read an ```exercice fence, and prove that it does what it says."""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from atelier.checking.exercise import Exercise
from descente.coulisses.typographie import composer
from descente_site.toolchain import BuildError

HEADING = re.compile(r"^# --- *(\S+?)(?: *: *(.*))? *$\n?", re.M)
SECTIONS = ("indice", "solution", "essais", "erreur", "image")
DEFAULT_TOLERANCE = 1e-6


class Sheet(NamedTuple):
    starter: str
    hints: list[str]
    exercise: Exercise


def parse(source: str, tolerance: str | None) -> Sheet:
    starter, *rest = HEADING.split(source)
    sections: dict[str, list[tuple[str, str]]] = {name: [] for name in SECTIONS}
    for name, title, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if name not in sections:
            raise BuildError(f"La partie « {name} » n’existe pas. Choix : {', '.join(SECTIONS)}.")
        sections[name].append((title or "", body.strip("\n")))
    if len(sections["solution"]) != 1 or len(sections["essais"]) != 1:
        raise BuildError("Il faut une partie « # --- solution » et une partie « # --- essais ».")
    [(_, solution)], [(_, trials)] = sections["solution"], sections["essais"]
    try:
        functions = [n.name for n in ast.parse(solution).body if isinstance(n, ast.FunctionDef)]
        exercise: Exercise = {
            "function": functions[-1],
            "solution": solution,
            "trials": [line for line in trials.splitlines() if line.strip()],
            "mistakes": [_mistake(*section) for section in sections["erreur"]],
            "picture": "\n".join(body for _, body in sections["image"]),
            "tolerance": float((tolerance or str(DEFAULT_TOLERANCE)).replace(",", ".")),
        }
    except (SyntaxError, IndexError):
        raise BuildError(
            "La solution doit être du Python valide, qui définit une fonction."
        ) from None
    except ValueError:
        raise BuildError('La tolérance est un nombre, comme tolerance="0.01".') from None
    hints = [f"{title}\n{body}".strip() for title, body in sections["indice"]]
    return Sheet(starter.strip("\n"), hints, exercise)


def _mistake(title: str, body: str) -> tuple[str, str]:
    """The message may go on over the comment lines that open the section."""
    more = re.match(r"(?:#.*\n)*", body)
    message = " ".join([title, *re.findall(r"# *(.*)", more[0] if more else "")]).strip()
    if not message:
        raise BuildError("Écrivez le message de chaque erreur : « # --- erreur : message ».")
    return composer(message), body


def prove(sheet: Sheet, check: Callable[[list[str]], list[dict[str, Any]]]) -> None:
    """`check` gives the result of « Vérifier » on each piece of code."""
    exercise = sheet.exercise
    mistakes = [f"import numpy as np\n{source}" for _, source in exercise["mistakes"]]
    solution, starter, *mistaken = check([exercise["solution"], sheet.starter, *mistakes])
    if not _outcome(solution)[0]:
        raise BuildError(f"La solution ne réussit pas : {_outcome(solution)[1]}")
    if _outcome(starter)[0]:
        raise BuildError("Le code de départ réussit déjà.")
    for (message, _), result in zip(exercise["mistakes"], mistaken, strict=True):
        if (diagnosis := _outcome(result)[1]) != message:
            raise BuildError(
                f"L’erreur « {message} » reçoit un autre diagnostic : « {diagnosis} ». "
                "Corrigez son code, ou ajoutez un essai qui la distingue."
            )


def _outcome(result: dict[str, Any]) -> tuple[bool, str]:
    verdict = result["verdict"] or {"passed": False, "message": ""}
    failure = result["failure"] or verdict.get("failure")
    return verdict["passed"], failure["message"] if failure else verdict["message"]
