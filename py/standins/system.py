"""Stands in for `matplotlib._c_internal_utils`, the first of them that matplotlib imports.

So it also prepares the fonts: matplotlib is given their list, instead of opening them all, and
finds a file for each, even for those that are not downloaded yet.
"""

import json
import os
import sys
from pathlib import Path

CACHE = Path(__file__).with_name("cache")


def display_is_valid() -> bool:
    return False


def _prepare_fonts() -> None:
    os.environ["MPLCONFIGDIR"] = str(CACHE)
    data = Path(sys.modules["matplotlib"].__path__[0], "mpl-data")
    [fonts] = CACHE.glob("fontlist-*.json")
    for font in json.loads(fonts.read_bytes())["ttflist"]:
        if not (file := data / font["fname"]).exists():
            file.touch()


_prepare_fonts()
