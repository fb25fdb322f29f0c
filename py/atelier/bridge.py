"""What the worker calls (site_js/python/worker.js). Structured values cross as JSON."""

import importlib
import json
import random
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from pyodide.ffi import can_run_sync, run_sync

from atelier.cells import runner
from atelier.cells.output import Emit
from atelier.deferred import DeferredFinder
from atelier.screen import to_json
from descente.tableaux import jeux

SITE_PACKAGES = Path(__file__).parents[1]


def start(on_miss: Callable[[str], object]) -> DeferredFinder:
    random.seed()  # A start from a snapshot would otherwise repeat the same draws.
    jeux.DOSSIER = SITE_PACKAGES / "donnees"
    finder = DeferredFinder(json.loads((SITE_PACKAGES / "deferred.json").read_bytes()), on_miss)
    sys.meta_path.append(finder)
    return finder


def call(function: str, arguments: str) -> str:
    """`function` is named as in "atelier.tables:examine"."""
    module, _, name = function.partition(":")
    return to_json(getattr(importlib.import_module(module), name)(*json.loads(arguments)))


async def run(request: str, emit: Emit, ask: Callable[[str], Awaitable[str]]) -> str:
    reader = runner.Reader(emit, ask, run_sync if can_run_sync() else None)
    return json.dumps(await runner.run(runner.Request(**json.loads(request)), jeux.DOSSIER, reader))
