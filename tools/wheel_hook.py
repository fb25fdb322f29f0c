"""Hatch's build hook: a wheel carries the lesson and all that takes Node to make."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

DATA = "descente/tableaux/donnees"


class Shipping(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "py")))
        from descente_site import toolchain
        from descente_site.bundling import compiled

        try:
            extras = compiled.wheel_extras()
        except toolchain.BuildError as error:
            sys.exit(str(error))
        build_data["force_include"] |= {str(file): name for name, file in extras.items()}
        # `descente` has its own copy of the data, so that it needs nothing from the build.
        build_data["force_include"][str(compiled.LESSON / "docs/donnees")] = DATA
