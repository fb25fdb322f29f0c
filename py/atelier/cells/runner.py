"""Run one cell from a clean slate. The browser and the build both come through here."""

import ast
import builtins
import contextlib
import functools
import inspect
import linecache
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from types import CodeType
from typing import NamedTuple, TypedDict

import descente
from atelier import tables
from atelier.advice import repairs
from atelier.advice.errors import CELL_FILENAME, Failure, describe
from atelier.cells import asking, slate
from atelier.cells.output import Emit, Stream, Transcript
from atelier.checking.exercise import Exercise, Verdict, check
from descente.dessin import traces

PREDECESSOR_FILENAME = "<cellule précédente>"


class Request(NamedTuple):
    code: str
    before: Sequence[str] = ()
    """The code of the cells that it continues, which run first and in silence."""
    others: Sequence[str] = ()
    """The page's other cells, where a name that is unknown here may be defined."""
    exercise: Exercise | None = None
    """To check the code against."""
    table: Sequence[str] = ()
    """The source and decimal sign of the table that the student has chosen."""


class Reader(NamedTuple):
    """Whoever sees the output and answers input()."""

    emit: Emit
    ask: Callable[[str], Awaitable[str]]
    wait: Callable[[Awaitable[str]], str] | None = None
    """Blocks until an answer comes, where the browser can."""


class Result(TypedDict):
    failure: Failure | None
    repair: repairs.Repair | None
    verdict: Verdict | None


async def run(request: Request, data: Path, reader: Reader) -> Result:
    """Run the code beside a copy of the files in `data`, and show its last expression's value."""
    result: Result = {"failure": None, "repair": repairs.propose(request.code), "verdict": None}
    transcript, explain = Transcript(reader.emit), functools.partial(_failure, request)
    elsewhere, traces.afficher = traces.afficher, transcript.add_figure
    with (
        slate.scratch_folder(data),
        contextlib.redirect_stdout(Stream(transcript, "stdout")),
        contextlib.redirect_stderr(Stream(transcript, "stderr")),
    ):
        try:
            with slate.rebindings_undone() as undo, slate.fresh_main() as namespace:
                vars(builtins).update(_conversation(reader, transcript), help=_help(builtins.help))
                if any(tables.CELL_FILE in code for code in (*request.before, request.code)):
                    tables.write_for_cell(*request.table)
                with transcript.muted():
                    for code in request.before:
                        await _execute(code, PREDECESSOR_FILENAME, namespace, reader)
                    traces.montrer()
                value = await _execute(request.code, CELL_FILENAME, namespace, reader)
                if value is not None:
                    transcript.add("stdout", f"{value!r}\n")
                undo()
                traces.montrer()
                if request.exercise:
                    result["verdict"] = check(request.exercise, namespace, explain, transcript)
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code:
                transcript.add_note("Le programme s’est arrêté de lui-même, avec exit().")
            else:
                result["failure"] = explain(error)
        finally:
            traces.montrer()
            transcript.send_tail()
            traces.afficher = elsewhere
    return result


def _failure(request: Request, error: BaseException) -> Failure:
    failure = describe(error, request.code, request.others)
    name = request.exercise["function"] if request.exercise else None
    # The usual advice would be to import it, which the check refuses.
    if name and isinstance(error, NameError) and error.name == name:
        failure["explanation"] = f"Votre fonction doit s’appeler `{name}`, et précéder son appel."
    return failure


async def _execute(code: str, name: str, namespace: dict[str, object], reader: Reader) -> object:
    linecache.cache[name] = (len(code), None, code.splitlines(True), name)
    tree = ast.parse(code, name)
    value = None
    for part in _compile(tree if reader.wait else asking.awaiting_input(tree), name):
        value = eval(part, namespace)
        if part.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value


def _compile(tree: ast.Module, name: str) -> list[CodeType]:
    """The cell's statements, then its last expression if it ends with one."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        tree.body.pop()
        return [
            compile(tree, name, "exec", flags),
            compile(ast.Expression(last.value), name, "eval", flags),
        ]
    return [compile(tree, name, "exec", flags)]


def _conversation(reader: Reader, transcript: Transcript) -> dict[str, object]:
    async def ask(prompt: object = "") -> str:
        transcript.send_tail()
        answer = await reader.ask(str(prompt)[:1000])
        transcript.add("stdout", f"{prompt}{answer}\n")
        return answer

    def blocking_input(prompt: object = "") -> str:
        if not reader.wait:
            raise RuntimeError(
                "Dans ce navigateur, input() ne fonctionne qu’au niveau principal du programme, "
                "ou dans une fonction appelée directement par son nom."
            )
        return reader.wait(ask(prompt))

    return {"input": blocking_input, asking.ASK: ask}


def _help(usual: Callable[[object], None]) -> Callable[..., None]:
    """In French for our own functions, which also spares the download of pydoc."""
    ours = [value for name in descente.__all__ if inspect.isfunction(value := vars(descente)[name])]

    def show(subject: object = descente) -> None:
        functions = [f for f in ours if subject is f or subject is descente]
        if not functions:
            return usual(subject)
        print("\n\n".join(f"{call_form(f)}\n{inspect.getdoc(f)}" for f in functions))
        return None

    return show


def call_form(function: Callable[..., object]) -> str:
    """Its name and parameters, without their types."""
    parameters = inspect.signature(function).parameters.values()
    bare = (str(parameter.replace(annotation=parameter.empty)) for parameter in parameters)
    return f"{function.__name__}({', '.join(bare)})"
