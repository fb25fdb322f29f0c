"""A scene is the lesson's module for one applet. It is pure, so the build can call it too.

`setup(x, y)` takes the lesson's data, and returns the opening `params` and a `backdrop` that
never changes. `frame` takes some of the parameters by name and returns all that must be drawn;
the others concern the view alone. `still(x, y)` gives the applet's figure for paper.

`STATE` has a rule for each parameter that a link carries, and `SHOWN` lists the functions that
« Voir le code » displays.
"""

from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np

from atelier import lesson
from atelier.screen import Drawing
from descente.dessin.figure import Figure


class Still(NamedTuple):
    """What stands for an applet on paper, or where JavaScript is off."""

    figures: list[Figure]
    caption: str


def names() -> list[str]:
    [folder] = lesson.part("scenes").__path__
    return sorted(file.stem.replace("_", "-") for file in Path(folder).glob("[a-z]*.py"))


def load(name: str) -> ModuleType:
    return lesson.part(f"scenes.{name.replace('-', '_')}")


def draw(name: str, inputs: Drawing) -> Drawing:
    """A scene's frame, for parameters that came as JSON."""
    arrays = {axis: np.array(inputs[axis], dtype=float) for axis in inputs.keys() & {"x", "y"}}
    drawing: Drawing = load(name).frame(**inputs | arrays)
    return drawing
