"""Give libraries back their docstrings, which the build packs apart for a lighter start."""

import contextlib
import importlib
import re
import sys

READS_THEM = re.compile(r"__doc__|getdoc|\binfo\(")
added_packages: set[str] = set()
"""The site's own. As they load, they may copy docstrings, and fail on one that is missing."""


def restore_for(code: str) -> None:
    """`help` calls `restore` itself: see the edit in the build's libraries/stdlib.toml."""
    if READS_THEM.search(code) or not added_packages.isdisjoint(re.findall(r"\w+", code)):
        restore()


def restore() -> None:
    """For every library that is imported. It fetches their packs, and does nothing natively."""
    for library in ["stdlib", *(name for name in sys.modules if "." not in name)]:
        with contextlib.suppress(ModuleNotFoundError):
            waiting = importlib.import_module(f"_docstrings_{library}").DOCSTRINGS
            for name in list(waiting):
                module = importlib.import_module(name)
                for path, text in waiting.pop(name).items():
                    _describe(module, path, text)


def _describe(owner: object, path: str, text: str) -> None:
    # A name that the build saw may be one that a later call adds, or that a cell has rebound.
    with contextlib.suppress(KeyError, TypeError, AttributeError):
        for name in filter(None, path.split(".")):
            owner = vars(owner)[name]
        getattr(owner, "__func__", owner).__doc__ = text
