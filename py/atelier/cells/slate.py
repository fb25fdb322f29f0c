"""A clean slate for each run: what one run changes must not reach the next."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import numpy as np

from atelier import lesson

PROTECTED_PACKAGES = {
    "atelier",
    "builtins",
    "descente",
    "json",
    lesson.PACKAGE,
    "math",
    "numpy",
    "random",
    "time",
}


@contextlib.contextmanager
def scratch_folder(data: Path) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(data, folder, dirs_exist_ok=True)
        yield


@contextlib.contextmanager
def fresh_main() -> Iterator[dict[str, object]]:
    """A real __main__ module, where pickle and doctest look for the cell's definitions."""
    previous = sys.modules["__main__"]
    main = sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield vars(main)
    finally:
        sys.modules["__main__"] = previous


@contextlib.contextmanager
def rebindings_undone() -> Iterator[Callable[[], None]]:
    """Undoes `np.mean = …` and the like: at the end, and whenever what it yields is called."""
    shared = [m for name, m in sys.modules.items() if name.partition(".")[0] in PROTECTED_PACKAGES]
    saved = [(vars(module), vars(module).copy()) for module in shared]
    builtins = sys.modules["builtins"]
    builtin_names, depth = set(vars(builtins)), sys.getrecursionlimit()

    def undo() -> None:
        for names, original in saved:
            names.update(original)
        for name in vars(builtins).keys() - builtin_names:
            delattr(builtins, name)
        sys.setrecursionlimit(depth)

    with np.errstate(), np.printoptions():
        try:
            yield undo
        finally:
            undo()
