"""Results that ship with a page: first frames, example outputs and figures.

They come from a separate process, so that `make serve` sees edits to our Python, and an
example that never ends or that exits cannot take the build with it.
"""

import functools
import json
import sys
from pathlib import Path
from typing import Any

from atelier.advice.errors import Failure
from descente_site.bundling.packages import Packages
from descente_site.precompute.line_server import LineServer
from descente_site.toolchain import OUR_PACKAGES, fingerprint

TIMEOUT_SECONDS = 30


class Precomputer:
    def __init__(self, data: Path, packages: Packages) -> None:
        modules = sorted({module.partition(".")[0] for module in packages.homes})
        self._site = json.dumps([str(data), modules, packages.native and str(packages.native)])
        self._version = fingerprint(
            f for package in OUR_PACKAGES for f in sorted(package.rglob("*.py"))
        )

    def ask(self, job: str, *arguments: object, purpose: str) -> dict[str, Any]:
        """`job` is a function of this package, as in "cells:output".

        `purpose` completes « Impossible de … ».
        """
        request = json.dumps([job, *arguments])
        return dict(json.loads(_answer(request, purpose, self._site, self._version)))


def explained(failure: Failure) -> str:
    """The advice that a student would get, then Python's own words if they differ."""
    return "\n".join(dict.fromkeys([failure["explanation"], failure["message"]])).strip()


@functools.lru_cache(maxsize=256)
def _answer(request: str, purpose: str, site: str, version: str) -> str:
    return _server(site, version).ask(request, purpose, TIMEOUT_SECONDS)


@functools.lru_cache(maxsize=1)
def _server(site: str, _version: str) -> LineServer:
    """One process for all jobs: importing NumPy and matplotlib takes longer than most of them."""
    command = sys.executable, "-P", "-X", "utf8", "-m", "descente_site.precompute.jobs", site
    return LineServer(command)
