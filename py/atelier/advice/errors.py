"""An exception, as the student should see it."""

import traceback
from collections.abc import Iterable
from typing import TypedDict

from atelier.advice.evidence import CELL_FILENAME, Evidence
from atelier.advice.explanations import explain
from descente.coulisses.typographie import composer

MESSAGE_CHARACTERS = 4_000


class Failure(TypedDict):
    line: int | None
    explanation: str
    message: str


def describe(error: BaseException, code: str, other_cells: Iterable[str] = ()) -> Failure:
    """The student's own line, French advice, and Python's message with no frame from elsewhere."""
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if frame.filename == CELL_FILENAME]
    line = frames[-1].lineno if frames else None
    if isinstance(error, SyntaxError) and error.filename == CELL_FILENAME:
        line = error.lineno
    calls = "".join(traceback.StackSummary.from_list(frames).format())
    verdict = "".join(report.format_exception_only())
    return {
        "line": line,
        "explanation": composer(explain(Evidence(error, code), code, other_cells)),
        "message": calls[-MESSAGE_CHARACTERS:] + verdict[:MESSAGE_CHARACTERS],
    }
