"""Run programs and keep what they print. The same file does it natively and under Pyodide."""

import contextlib
import io
import json
import warnings
from pathlib import Path

import numpy as np


def types(value):
    """The types in a result, without its values."""
    if isinstance(value, (tuple, list)):
        return [types(item) for item in value]
    kind = "scalar" if isinstance(value, np.generic) else type(value).__name__
    return f"{kind} {getattr(value, 'dtype', '')}"


def show(value):
    """Exactly, but for the last digits of floats, which depend on the processor."""
    inexact = np.asarray(value).dtype.kind == "f"
    text = [f"{number:.9g}" for number in np.ravel(value)] if inexact else repr(value)
    print(types(value), text)


def output(program):
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            exec(program, {"np": np, "io": io, "show": show, "types": types})
        except Exception as error:
            print("raises", type(error).__name__)
    return printed.getvalue()


if __name__ == "__main__":
    programs = json.loads(Path("programs.json").read_bytes())
    Path("outputs.json").write_text(json.dumps([output(program) for program in programs]))
