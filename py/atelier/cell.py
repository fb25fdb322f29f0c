"""Run one cell from a clean slate. The browser and the build both come through here."""

import ast
import contextlib
import importlib
import inspect
import linecache
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import NoReturn

from atelier.errors import CELL_FILENAME, Failure, describe
from atelier.output import Emit, Stream, Transcript

SHARED_MODULES = ("builtins", "math", "numpy", "descente")


async def run(code: str, data: Path, emit: Emit) -> Failure | None:
    """Run `code` beside a copy of the files in `data`, and show its last expression's value."""
    transcript = Transcript(emit)
    with (
        _scratch_folder(data),
        contextlib.redirect_stdout(Stream(transcript, "stdout")),
        contextlib.redirect_stderr(Stream(transcript, "stderr")),
    ):
        try:
            with _rebindings_undone(), _fresh_main() as namespace:
                value = None
                for part in _compile(code):
                    value = eval(part, namespace)
                    if part.co_flags & inspect.CO_COROUTINE:
                        value = await value
                if value is not None:
                    transcript.add("stdout", f"{value!r}\n")
        except SystemExit as stop:
            return describe(stop) if stop.code else None
        except BaseException as error:
            return describe(error)
        finally:
            transcript.send_tail()
    return None


def _compile(code: str) -> list[CodeType]:
    """The cell's statements, then its last expression if it ends with one."""
    linecache.cache[CELL_FILENAME] = (len(code), None, code.splitlines(True), CELL_FILENAME)
    tree = ast.parse(code, CELL_FILENAME)
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        tree.body.pop()
        return [
            compile(tree, CELL_FILENAME, "exec", flags),
            compile(ast.Expression(last.value), CELL_FILENAME, "eval", flags),
        ]
    return [compile(tree, CELL_FILENAME, "exec", flags)]


@contextlib.contextmanager
def _scratch_folder(data: Path) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(data, folder, dirs_exist_ok=True)
        yield


@contextlib.contextmanager
def _fresh_main() -> Iterator[dict[str, object]]:
    """A real __main__ module, where pickle and doctest look for the cell's definitions."""
    previous = sys.modules["__main__"]
    main = sys.modules["__main__"] = ModuleType("__main__")
    try:
        vars(main)["input"] = _no_input
        yield vars(main)
    finally:
        sys.modules["__main__"] = previous


@contextlib.contextmanager
def _rebindings_undone() -> Iterator[None]:
    """Keep `np.mean = …` in one run from changing the results of the next."""
    modules = [vars(importlib.import_module(name)) for name in SHARED_MODULES]
    saved = [(names, names.copy()) for names in modules]
    try:
        yield
    finally:
        for names, original in saved:
            names.update(original)


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() ne fonctionne pas ici : écrivez la valeur dans le code.")
