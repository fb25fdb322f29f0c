"""The build's jobs that need Pyodide itself. Each is given a folder."""

import _imp
import json
import sys
from pathlib import Path


def trace(folder: str) -> None:
    """Run the folder's first_use.py, and list every module that is then imported."""
    exec(Path(folder, "first_use.py").read_text(encoding="utf-8"), {})
    Path(folder, "modules.txt").write_text("\n".join(sys.modules), encoding="utf-8")


def names(folder: str) -> None:
    """Print NumPy's public names, which the editor suggests."""
    import numpy

    found = {"numpy": numpy.__all__, "array": dir(numpy.ndarray)}
    print(json.dumps({kind: sorted(n for n in found[kind] if n[0] != "_") for kind in found}))


def library(folder: str) -> None:
    for source in sorted(Path(folder).rglob("*.py")):
        # Frozen modules are inside the interpreter.
        if not _imp.is_frozen(".".join(source.relative_to(folder).with_suffix("").parts)):
            _compile(source, source.with_suffix(".pyc"), folder)
        source.unlink()


def ours(folder: str) -> None:
    for source in sorted(Path(folder).rglob("*.py")):
        _compile(source, None, folder)


def _compile(source: Path, target: Path | None, folder: str) -> None:
    import py_compile  # Only now, to stay out of what `trace` lists.

    py_compile.compile(
        str(source),
        cfile=str(target) if target else None,
        dfile=str(source.relative_to(folder)),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
