"""A TrueType file, in its own units, read through fontTools."""

import functools
import importlib.util
import logging
import struct
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from standins.outline import CLOSE, LINE, MOVE, QUADRATIC, Outline

# An empty file stands for a font of one of these packs. Looking for a pack's name fetches it.
PACKS = "matplotlib-styles", "matplotlib-fonts"
WINDOWS = 3

# It would report the odd dates in some of matplotlib's fonts.
logging.getLogger("fontTools").setLevel(logging.ERROR)


class Typeface:
    def __init__(self, file: Path) -> None:
        for pack in PACKS:
            if not file.stat().st_size:
                importlib.util.find_spec(pack)
        self.tables = TTFont(file, lazy=True)
        # Glyphs go by their index: reading thousands of names would take longer than a figure.
        self.tables.setGlyphOrder([str(i) for i in range(self.tables["maxp"].numGlyphs)])
        self.em: int = self.tables["head"].unitsPerEm
        self.outline = functools.cache(self._outline)

    @functools.cached_property
    def names(self) -> dict[tuple[int, int, int, int], bytes]:
        """By platform, encoding, language and kind. fontTools would import much to read them."""
        table = self.tables.reader["name"]
        count, start = struct.unpack_from(">HH", table, 2)
        records = struct.iter_unpack(">6H", table[6 : 6 + 12 * count])
        return {record[:4]: table[start + record[5] :][: record[4]] for record in records}

    def name(self, kind: int) -> str:
        found = (text for key, text in self.names.items() if key[0] == WINDOWS and key[3] == kind)
        return next(found, b"").decode("utf-16-be")

    @functools.cached_property
    def characters(self) -> dict[int, int]:
        names = self.tables.getBestCmap() or self.tables["cmap"].tables[0].cmap
        return {code: int(name) for code, name in names.items()}

    @functools.cached_property
    def _pairs(self) -> Any:
        return self.tables["kern"].kernTables[0].kernTable if "kern" in self.tables else {}

    def kerning(self, left: int, right: int) -> int:
        return int(self._pairs.get((str(left), str(right)), 0))

    def advance(self, glyph: int) -> int:
        return int(self.tables["hmtx"][str(glyph)][0])

    def _outline(self, glyph: int) -> Outline:
        glyphs = self.tables["glyf"]
        record = glyphs[str(glyph)]
        coordinates, ends, flags = record.getCoordinates(glyphs)
        shift = self.tables["hmtx"][str(glyph)][1] - getattr(record, "xMin", 0)
        points = [
            (complex(x + shift, y), bool(flag & 1))
            for (x, y), flag in zip(coordinates, flags, strict=True)
        ]
        steps = [
            step
            for previous, end in zip([-1, *ends], ends, strict=False)
            for step in _contour(points[previous + 1 : end + 1])
        ]
        vertices = np.array([point for point, _ in steps], complex).view(float).reshape(-1, 2)
        return Outline(vertices, np.array([code for _, code in steps], np.uint8))


def _contour(points: list[tuple[complex, bool]]) -> list[tuple[complex, int]]:
    """Takes points, each on the curve or off it. Halfway between two that are off, one is on."""
    full = []
    for (before, was_on), (point, is_on) in zip([points[-1], *points], points, strict=False):
        if not (was_on or is_on):
            full.append(((before + point) / 2, True))
        full.append((point, is_on))
    if not full[0][1]:
        full.insert(0, full.pop())
    steps = [(full[0][0], MOVE)]
    for (_, was_on), (point, is_on) in zip(full, [*full[1:], full[0]], strict=True):
        steps.append((point, LINE if was_on and is_on else QUADRATIC))
    return [*steps, (full[0][0], CLOSE)]


opened = functools.cache(Typeface)
