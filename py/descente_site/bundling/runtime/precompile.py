"""Under Pyodide: list the modules that start-up needs, and turn a library into bytecode."""

import importlib
import json
import sys
from pathlib import Path

# Beside Pyodide's own imports: what `atelier` imports, and what everyday cells reach without
# saying so. Any other module costs a student one more download.
START_UP = (
    "numpy",
    "numpy.rec",  # printing an array
    "gzip",  # np.loadtxt
    "urllib.parse",  # np.loadtxt
    "encodings.utf_8_sig",
    "encodings.ascii",
    "encodings.latin_1",
    "_ast_unparse",  # tracebacks
    "difflib",  # suggestions for a misspelt name
    "csv",
    "zipfile",
    "secrets",  # spares numpy.random the rest of the standard library
)
# Small packs for what one feature needs, to spare it the rest of a whole library.
ON_DEMAND = {
    "text": ("charset_normalizer", "encodings.cp1252", "encodings.utf_16"),
    "workbook": ("python_calamine", "encodings.cp437"),
}


def libraries(folder: str) -> None:
    sys.dont_write_bytecode = True
    sys.path.append(f"{folder}/site-packages")
    packs: dict[str, str] = {}
    for pack, modules in {"start": START_UP, **ON_DEMAND}.items():
        for name in modules:
            importlib.import_module(name)
        packs = dict.fromkeys(sys.modules, pack) | packs
    numpy = sys.modules["numpy"]
    names = {"numpy": numpy.__all__, "array": dir(numpy.ndarray)}
    public = {kind: sorted(n for n in names[kind] if n[0] != "_") for kind in names}
    print(json.dumps({"packs": packs, "names": public}))

    for source in sorted(Path(folder).rglob("*.py")):
        _compile(source, source.with_suffix(".pyc"), folder)
        source.unlink()


def ours(folder: str) -> None:
    for source in sorted(Path(folder).rglob("*.py")):
        _compile(source, None, folder)


def _compile(source: Path, target: Path | None, folder: str) -> None:
    import py_compile  # Only now, to stay out of the list of what start-up imports.

    py_compile.compile(
        str(source),
        cfile=str(target) if target else None,
        dfile=str(source.relative_to(folder)),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
