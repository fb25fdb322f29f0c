"""An exception, as the student should see it."""

import traceback
from typing import TypedDict

CELL_FILENAME = "<cellule>"
MESSAGE_CHARACTERS = 4_000


class Failure(TypedDict):
    line: int | None
    message: str


def describe(error: BaseException) -> Failure:
    """The student's own line and Python's message, with no frame from outside the cell."""
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if frame.filename == CELL_FILENAME]
    line = frames[-1].lineno if frames else None
    if isinstance(error, SyntaxError) and error.filename == CELL_FILENAME:
        line = error.lineno
    calls = "".join(traceback.StackSummary.from_list(frames).format())
    verdict = "".join(report.format_exception_only())
    return {"line": line, "message": calls[-MESSAGE_CHARACTERS:] + verdict[:MESSAGE_CHARACTERS]}
