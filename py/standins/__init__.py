"""Python and NumPy in place of the compiled modules that matplotlib needs.

They exist because PyPI has no WebAssembly wheel of matplotlib, Pillow or kiwisolver. The names
and signatures are those of the modules that they replace. See docs/dev/matplotlib.md.
"""

import logging
from collections.abc import Callable
from typing import NoReturn

# The back end shows what is logged here as notes.
log = logging.getLogger("matplotlib.standins")


def refusal(message: str) -> Callable[..., NoReturn]:
    """A function that has no stand-in, and says so in French."""

    def refuse(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError(message)

    return refuse
