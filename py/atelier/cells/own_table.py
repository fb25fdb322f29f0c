"""The student's chosen table, as a file that every cell finds in its folder.

A large table takes seconds to read and most cells never open it. So the file starts empty, and is
filled at the moment when anything opens it.
"""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from atelier import lesson

NAME = "mes-donnees.csv"

# What to do when the file is opened, during a run. It is told whether the opening may write.
_on_open: list[Callable[[str, bool], None]] = []


@contextlib.contextmanager
def lent(choice: dict[str, Any] | None, note: Callable[[str], None]) -> Iterator[None]:
    """Puts the file in the current folder. `choice` is what site_js/tables/chosen.js gives."""
    file = Path(NAME).resolve()
    if file.exists():
        yield  # The site has a file of its own by that name.
        return
    file.touch()

    def fill(opened: str, erasing: bool) -> None:
        if Path(opened).resolve() != file:
            return
        _on_open.clear()
        if erasing:
            return
        from atelier import tables

        if not choice:
            note(
                f"Tant que vous n’avez pas choisi de tableau dans « Vos données », {NAME} "
                f"contient l’exemple « {lesson.opening_table()} »."
            )
        tables.write(
            file, *(choice or {"source": lesson.opening_table(), "decimal": None}).values()
        )

    _watch_openings()
    _on_open.append(fill)
    try:
        yield
    finally:
        _on_open.clear()


@functools.cache
def _watch_openings() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _on_open and str(arguments[0]).endswith(NAME):
            _on_open[0](str(arguments[0]), bool(arguments[2] & os.O_TRUNC))

    sys.addaudithook(hook)
