"""The files that the student has added to the sandbox (site_js/sandbox/files.js)."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from atelier.tables import ATTACHMENTS


def by_name() -> dict[str, Path]:
    """Each is attached as `own.KEY.NAME`, where the key changes with the content."""
    return {file.name.split(".", 2)[2]: file for file in ATTACHMENTS.glob("own.*")}


@contextlib.contextmanager
def lent() -> Iterator[None]:
    """Copies go in the current folder, so that a program cannot damage the originals."""
    for name, file in by_name().items():
        if not Path(name).is_dir():
            shutil.copy2(file, name)
    yield
