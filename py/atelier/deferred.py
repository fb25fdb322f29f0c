"""Notice imports of the modules that were left out of the start-up download.

An import cannot wait for a download. So it is abandoned, and the worker fetches the pack
that holds the module and makes its call again.
"""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType


class NotDownloaded(BaseException):
    """Not an ImportError, which a library would take for an absent optional dependency."""


class DeferredFinder:
    """Goes last in sys.meta_path, so that it only sees the modules that nothing else found."""

    def __init__(self, packs: Mapping[str, str], on_miss: Callable[[str], object]) -> None:
        self._packs = packs
        self._on_miss = on_miss

    def forget(self, pack: str) -> None:
        """Once a pack is installed, its modules are found, or fail, like any other."""
        self._packs = {name: other for name, other in self._packs.items() if other != pack}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> None:
        if name in self._packs:
            self._on_miss(self._packs[name])
            raise NotDownloaded(name)
