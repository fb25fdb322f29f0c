"""Under Pyodide: copy out the tables of the Chinese, Japanese and Korean encodings.

They would add 0.2 MB to every first visit. The layout is that of CPython's cjkcodecs.h.
"""

import ctypes
import importlib
from collections.abc import Iterator
from pathlib import Path

REGIONS = "cn", "hk", "jp", "kr", "tw"
PAIRS = "__map_jisx0213_pair"  # Small, and laid out in another way.


class Row(ctypes.Structure):
    _fields_ = (("start", ctypes.c_size_t), ("first", ctypes.c_ubyte), ("last", ctypes.c_ubyte))


class Charset(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("tables", 2 * ctypes.POINTER(256 * Row)))


def tables(folder: str) -> None:
    """Write each one to a file that is named after its address in memory."""
    for charset in _charsets():
        for table in filter(None, charset.tables):
            rows = [row for row in table.contents if row.start]
            start = min(row.start for row in rows)
            end = max(row.start + 2 * (row.last - row.first + 1) for row in rows)
            # The interpreter's file leaves out the zeros at the start of a run of data.
            content = ctypes.string_at(start, end - start).lstrip(b"\0")
            Path(folder, str(end - len(content))).write_bytes(content)


def _charsets() -> Iterator[Charset]:
    content = ctypes.pythonapi.PyCapsule_GetPointer
    content.argtypes, content.restype = (ctypes.py_object, ctypes.c_char_p), ctypes.POINTER(Charset)
    for region in REGIONS:
        for name, capsule in vars(importlib.import_module(f"_codecs_{region}")).items():
            if name.startswith("__map_") and name != PAIRS:
                yield content(capsule, b"multibytecodec.map").contents
