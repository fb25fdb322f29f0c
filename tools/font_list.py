"""Write the list of matplotlib's own fonts, which the browser is given ready-made."""

import json
import os
import tempfile
from pathlib import Path

from matplotlib import font_manager

import standins

FILE = (
    Path(standins.__file__).parent / f"cache/fontlist-v{font_manager.FontManager.__version__}.json"
)


def text() -> str:
    with tempfile.TemporaryDirectory() as folder:
        font_manager.json_dump(font_manager.fontManager, Path(folder, "list"))
        listing = json.loads(Path(folder, "list").read_bytes())
    fonts = (font for font in listing["ttflist"] if font["fname"].startswith(f"fonts{os.sep}"))
    kept = [font for font in fonts if "LastResort" not in font["fname"]]
    listing |= {"afmlist": [], "ttflist": sorted(kept, key=json.dumps)}
    return json.dumps(listing, indent=2) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8")
