"""The built-in functions that talk to the student: `input`, `help` and `breakpoint`."""

import builtins
import contextlib
import importlib
import inspect
import reprlib
import sys
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import descente
from atelier import deferred
from atelier.cells import asking, slate
from atelier.cells.output import Emit, Transcript

CANNOT_BLOCK = (
    "Dans ce navigateur, input() ne fonctionne qu’au niveau principal du programme, "
    "ou dans une fonction appelée directement par son nom."
)


class Reader(NamedTuple):
    """Whoever sees the output and answers input()."""

    emit: Emit
    ask: Callable[[str], Awaitable[str]]
    wait: Callable[[Awaitable[str]], str] | None = None
    """Blocks until an answer comes, where the browser can."""


def built_ins(reader: Reader, transcript: Transcript) -> dict[str, object]:
    async def ask(prompt: object = "") -> str:
        transcript.send_tail()
        answer = await reader.ask(str(prompt)[:1000])
        transcript.add("stdout", f"{prompt}{answer}\n")
        return answer

    def blocking_input(prompt: object = "") -> str:
        if not reader.wait:
            raise RuntimeError(CANNOT_BLOCK)
        return reader.wait(ask(prompt))

    def show_variables(*_: object, **__: object) -> None:
        frame = sys._getframe(1)
        values = (
            f"{name} = {reprlib.repr(value)}"
            for name, value in frame.f_locals.items()
            if not (name.startswith("__") or callable(value) or inspect.ismodule(value))
        )
        transcript.add("stdout", f"breakpoint(), ligne {frame.f_lineno} : {', '.join(values)}\n")

    return {
        "input": blocking_input,
        asking.ASK: ask,
        "breakpoint": show_variables,
        "help": _help(builtins.help),
    }


def without_pdb(code: str) -> contextlib.AbstractContextManager[None]:
    """Makes `pdb.set_trace` our `breakpoint`: pdb would go on to trace the engine, for good."""
    if "pdb" not in deferred.imports(code):
        return contextlib.nullcontext()
    return slate.replaced(importlib.import_module("pdb"), set_trace=builtins.breakpoint)


def unanswered(_prompt: object = "") -> str:
    """Stands for `input` while a check calls the student's function."""
    raise EOFError("EOF when reading a line")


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
