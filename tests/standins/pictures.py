"""The gallery as PNG files, and how far apart two pictures are."""

import subprocess
import sys

import numpy as np
from PIL import Image, ImageFilter

from tests.standins import draw_gallery


def drawn(folder, *options):
    folder.mkdir()
    subprocess.run([sys.executable, draw_gallery.__file__, folder, *options], check=True)
    return {program.stem: folder / f"{program.stem}.png" for program in draw_gallery.PROGRAMS}


def distance(file, reference, blur):
    """The largest difference of a colour, from 0 to 255, once both are blurred by some pixels."""
    expected = Image.open(reference).convert("RGB")
    found = Image.open(file).convert("RGB")
    assert np.allclose(found.width / found.height, expected.width / expected.height, rtol=0.02)
    pair = found.resize(expected.size), expected
    a, b = (np.asarray(one.filter(ImageFilter.GaussianBlur(blur)), int) for one in pair)
    return int(abs(a - b).max())
