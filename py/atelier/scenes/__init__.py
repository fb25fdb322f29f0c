"""One module per applet, with two pure functions.

`setup(x, y)` takes the lesson's data and returns the opening `params` and a `backdrop` that
never changes. `frame(**params)` returns all that must be drawn for those parameters.
"""

import importlib
import json
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

Drawing: TypeAlias = dict[str, Any]


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}")


def to_json(drawing: Drawing) -> str:
    """Refuses NaN and infinity, so that neither can reach the screen."""
    return json.dumps(drawing, allow_nan=False, separators=(",", ":"), default=np.ndarray.tolist)
