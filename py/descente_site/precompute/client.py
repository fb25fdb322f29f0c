"""Results that ship with a page: first frames, example outputs and figures.

They come from a separate process, so that `make serve` sees edits to our Python, and an
example that never ends or that exits cannot take the build with it.
"""

import functools
import json
import sys
from pathlib import Path
from typing import Any

from descente_site.precompute.line_server import LineServer
from descente_site.toolchain import OUR_PACKAGES, fingerprint

TIMEOUT_SECONDS = 30


class Precomputer:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._version = fingerprint(
            f for package in OUR_PACKAGES for f in sorted(package.rglob("*.py"))
        )

    def ask(self, job: str, *arguments: object, purpose: str) -> dict[str, Any]:
        """`job` is a function of this package, as in "cells:output".

        `purpose` completes « Impossible de … ».
        """
        request = json.dumps([job, *arguments])
        return dict(json.loads(_answer(request, purpose, self._data, self._version)))


@functools.lru_cache(maxsize=256)
def _answer(request: str, purpose: str, data: Path, version: str) -> str:
    return _server(data, version).ask(request, purpose, TIMEOUT_SECONDS)


@functools.lru_cache(maxsize=1)
def _server(data: Path, _version: str) -> LineServer:
    """One process for all jobs: importing NumPy and matplotlib takes longer than most of them."""
    command = sys.executable, "-P", "-X", "utf8", "-m", "descente_site.precompute.jobs", data
    return LineServer(command)
