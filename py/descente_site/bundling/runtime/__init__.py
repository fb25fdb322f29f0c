"""Pack Pyodide, its libraries and our own code as bytecode, split by when each is needed."""

import json
import logging
import shutil
import tempfile
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from descente_site.bundling import packs
from descente_site.bundling.runtime import sorting
from descente_site.bundling.runtime.library import (
    HERE,
    PRECOMPILER,
    PYODIDE,
    Library,
    copy_sources,
    licence_name,
    merged,
    precompile,
)
from descente_site.toolchain import BROWSER_PACKAGES, BuildError, cached, files_under

PACKER = Path(packs.__file__)
PYODIDE_RECORDS = "pyodide-lock.json", "package.json"
ASIAN = "stdlib-asian"

log = logging.getLogger("mkdocs.plugins.descente")


def build() -> Path:
    """A cached folder with the packs, the libraries' licences, and three indexes in JSON.

    Each slow step has its own cache, so a change to one library redoes no other.
    """
    added = [file for library in Library.all() for file in library.added_files()]
    return cached("runtime", [*files_under(HERE), *added, *PRECOMPILER, PACKER], _build)


def _build(out: Path) -> None:
    log.info("Préparation de Python pour le navigateur (une seule fois, environ une minute)")
    libraries = Library.all()
    held = {library.name: _without_licences(library, out) for library in libraries}
    apart = {
        name: _taken_out(held[library.name], patterns)
        for library in libraries
        for name, patterns in library.apart.items()
    }
    homes = {name: name for name in apart}
    for library in (each for each in libraries if each.docstrings_apart):
        apart[f"{library.name}-docs"] = _taken_out(held[library.name], [library.docstrings])
        homes[Path(library.docstrings).stem] = f"{library.name}-docs"
    interpreter, tables = _without_asian_tables()
    encodings = _taken_out(held["stdlib"], _asian_encodings(held["stdlib"]))
    apart[ASIAN] = encodings | tables
    homes |= dict.fromkeys(filter(None, map(sorting.module_of, encodings)), ASIAN)
    first_modules = {library.name: library.first_modules() for library in libraries}
    packed, others = sorting.sort(held, first_modules, apart)
    for name, files in packed.items():
        _write_pack(out, name, packs.tar(files))
    _write_pack(out, "wasm", interpreter)
    (out / "deferred.json").write_text(json.dumps(homes | others), encoding="utf-8")
    shutil.copy(_numpy_names(), out)
    lock, package = (json.loads((PYODIDE / name).read_bytes()) for name in PYODIDE_RECORDS)
    catalogue = {"version": package["version"], "packages": lock["packages"]}
    (out / "pyodide-lock.json").write_text(json.dumps(catalogue), encoding="utf-8")


def _without_licences(library: Library, out: Path) -> sorting.Files:
    """The library's files. Its licences are written apart, for the site's notices."""
    files = {}
    for path, content in library.files().items():
        if licence := licence_name(path.removeprefix("site-packages/")):
            (out / licence).parent.mkdir(parents=True, exist_ok=True)
            (out / licence).write_bytes(content)
        else:
            files[path] = content
    return files


def _taken_out(files: sorting.Files, patterns: Sequence[str]) -> sorting.Files:
    matching = [path for path in files if any(fnmatchcase(path, each) for each in patterns)]
    return {path: files.pop(path) for path in matching}


def _asian_encodings(stdlib: sorting.Files) -> list[str]:
    encodings = (path for path in stdlib if path.startswith("encodings/"))
    return [path for path in encodings if b"_multibytecodec" in stdlib[path]]


def _without_asian_tables() -> tuple[bytes, sorting.Files]:
    """The interpreter with zeros in their place, and what site_js/python/boot.js writes back."""
    interpreter, taken = (PYODIDE / "pyodide.asm.wasm").read_bytes(), {}
    with tempfile.TemporaryDirectory() as scratch:
        precompile("tables", Path(scratch), HERE / "asian_tables.py")
        for address, table in packs.contents(Path(scratch)).items():
            if interpreter.count(table) != 1:
                raise BuildError(f"Pyodide a changé : la table {address} n’y est plus entière.")
            interpreter = interpreter.replace(table, bytes(len(table)))
            taken[f"memory/{address}"] = table
    return interpreter, taken


def _write_pack(out: Path, name: str, content: bytes) -> None:
    def compress(folder: Path) -> None:
        (folder / f"{name}{packs.SUFFIX}").write_bytes(packs.tight_pack(content))

    shutil.copytree(cached(f"pack-{name}", [content, PACKER], compress), out, dirs_exist_ok=True)


def _numpy_names() -> Path:
    numpy = Library.named("numpy")

    def build(out: Path) -> None:
        with merged(numpy.runnable()) as folder:
            (out / "names.json").write_text(precompile("names", folder), encoding="utf-8")

    return cached("names", [*numpy.download(), *PRECOMPILER], build) / "names.json"


def our_code() -> Path:
    """A cached folder with the pack of our own packages, as bytecode."""

    def build(out: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            for package in BROWSER_PACKAGES:
                copy_sources(package, Path(scratch, package.name))
            for folder in (name for library in Library.all() for name in library.additions):
                shutil.rmtree(Path(scratch, folder), ignore_errors=True)
            precompile("ours", Path(scratch))
            # Only the mathematics keeps its source, for students to read.
            for source in {*Path(scratch).rglob("*.py")} - {*Path(scratch).glob("descente/**/*")}:
                [bytecode] = source.parent.glob(f"__pycache__/{source.stem}.*.pyc")
                bytecode.rename(source.with_suffix(".pyc"))
                source.unlink()
            files = packs.contents(Path(scratch), "site-packages/")
        (out / f"code{packs.SUFFIX}").write_bytes(packs.tight_pack(packs.tar(files)))

    sources = [file for package in BROWSER_PACKAGES for file in files_under(package)]
    return cached("code", [*sources, *files_under(HERE), PACKER, *PRECOMPILER], build)
