"""Stands in for the parts of Pillow that matplotlib calls: it writes and reads PNG files."""

import struct
import zlib
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any, NoReturn, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from standins import refusal

Pixels: TypeAlias = NDArray[np.uint8]
File: TypeAlias = str | Path | IO[bytes]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
# By colour type: Pillow's name for it, and its number of channels.
MODES = {0: ("L", 1), 2: ("RGB", 3), 3: ("P", 1), 4: ("LA", 2), 6: ("RGBA", 4)}
INCHES_PER_METRE = 39.3701
NO_PILLOW = (
    "La bibliothèque Pillow (PIL) n’est pas disponible ici. matplotlib peut lire une image PNG "
    "avec plt.imread, et enregistrer une figure en PNG ou en SVG, mais pas une animation."
)

_refuse = refusal(NO_PILLOW)


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(name) if name.startswith("_") else NotImplementedError(NO_PILLOW)


def _chunk(kind: bytes, content: bytes) -> bytes:
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))


class PngInfo:
    def __init__(self) -> None:
        self.chunks = b""

    def add_text(self, key: str, value: str) -> None:
        self.chunks += _chunk(b"iTXt", key.encode("latin-1") + bytes(5) + value.encode())


class Image:
    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels

    def __getattr__(self, name: str) -> NoReturn:
        __getattr__(name)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Pixels:
        return np.array(self._pixels, dtype)

    def save(
        self,
        file: File,
        format: str | None = None,
        dpi: tuple[float, float] | None = None,
        pnginfo: PngInfo | None = None,
        **_: object,
    ) -> None:
        if (format or Path(str(file)).suffix[1:]).lower() != "png":
            _refuse()
        height, width, channels = np.atleast_3d(self._pixels).shape
        kind = {1: 0, 2: 4, 3: 2, 4: 6}[channels]
        # Each row is stored as its difference with the one above, which is filter 2.
        rows = np.diff(self._pixels.reshape(height, -1), axis=0, prepend=np.uint8(0))
        density = [round(value * INCHES_PER_METRE) for value in dpi or ()]
        parts = [
            SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, kind, 0, 0, 0)),
            _chunk(b"pHYs", struct.pack(">IIB", *density, 1)) if density else b"",
            pnginfo.chunks if pnginfo else b"",
            _chunk(b"IDAT", zlib.compress(np.insert(rows, 0, 2, axis=1).tobytes(), 3)),
            _chunk(b"IEND", b""),
        ]
        write = Path(file).write_bytes if isinstance(file, str | Path) else file.write
        write(b"".join(parts))


def fromarray(array: Pixels) -> Image:
    return Image(array) if array.dtype == np.uint8 else _refuse()


def frombuffer(mode: str, size: tuple[int, int], data: Pixels, *_: object) -> Image:
    return Image(np.frombuffer(data, np.uint8).reshape(size[1], size[0], len(mode)))


class PngImageFile(Image):
    """Whatever the file holds comes out as 8-bit grey, RGB or RGBA."""

    def __init__(self, file: File) -> None:
        chunks = _chunks(Path(file).read_bytes() if isinstance(file, str | Path) else file.read())
        width, height, depth, kind, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
        if interlaced or depth > 8:
            raise NotImplementedError("Ici, un PNG entrelacé ou sur 16 bits ne peut pas être lu.")
        mode, channels = MODES[kind]
        rows = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8).reshape(height, -1)
        pixels = _unfiltered(rows[:, 0], rows[:, 1:].reshape(height, -1, channels))
        if depth < 8:
            values = pixels >> np.arange(8 - depth, -1, -depth, dtype=np.uint8) & 2**depth - 1
            pixels = values.reshape(height, -1, 1)[:, :width]
        if mode == "P":
            palette = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)
            opacities = chunks.get(b"tRNS", b"").ljust(len(palette), b"\xff")
            pixels = np.column_stack([palette, np.frombuffer(opacities, np.uint8)])[pixels[..., 0]]
        elif mode == "LA":
            pixels = pixels[..., [0, 0, 0, 1]]
        elif mode == "L":
            pixels = pixels[..., 0] * np.uint8(255 // (2**depth - 1))
        super().__init__(pixels)
        self.mode = mode if mode in ("L", "RGB") else "RGBA"
        self.png = SimpleNamespace(im_rawmode=self.mode)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """The file is already closed."""


def _chunks(content: bytes) -> dict[bytes, bytes]:
    chunks: dict[bytes, bytes] = {}
    position = len(SIGNATURE)
    while content.startswith(SIGNATURE) and position + 12 <= len(content):
        size, kind = struct.unpack_from(">I4s", content, position)
        chunks[kind] = chunks.get(kind, b"") + content[position + 8 : position + 8 + size]
        position += size + 12
    if not chunks.keys() >= {b"IHDR", b"IDAT", b"IEND"}:
        raise ValueError("Ce fichier n’est pas une image PNG entière.")
    return chunks


def _unfiltered(filters: Pixels, differences: Pixels) -> Pixels:
    """A pixel depends on its left and upper neighbours, so a whole diagonal is done at once."""
    height, width, channels = differences.shape
    pixels = np.zeros((height + 1, width + 1, channels), np.int16)
    for diagonal in range(height + width - 1):
        i = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        j = diagonal - i
        neighbours = left, up, corner = pixels[i + 1, j], pixels[i, j + 1], pixels[i, j]
        paeth = np.choose(abs(left + up - corner - np.array(neighbours)).argmin(axis=0), neighbours)
        guesses = np.choose(filters[i, None], [0 * left, left, up, (left + up) // 2, paeth])
        pixels[i + 1, j + 1] = (differences[i, j] + guesses) & 255
    return pixels[1:, 1:].astype(np.uint8)
