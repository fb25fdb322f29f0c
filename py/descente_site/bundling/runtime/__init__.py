"""Pack Pyodide and NumPy as bytecode, split into what start-up imports and the rest."""

import json
import logging
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path, PurePosixPath

from descente_site.bundling import packs
from descente_site.toolchain import (
    BROWSER_PACKAGES,
    NODE_MODULES,
    BuildError,
    cached,
    files_under,
    run,
)

HERE = Path(__file__).parent
PYODIDE = NODE_MODULES / "pyodide"
WHEELS = HERE / "wheels.txt"
# Of no use in a browser: NumPy's own tests, type stubs, and what C extensions build against.
UNUSED_FOLDERS = {"tests", "include", "_examples", "sboms", "cli"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a", ".c", ".h"}

log = logging.getLogger("mkdocs.plugins.descente")


def build() -> Path:
    """A cached folder with the runtime's packs, and NumPy's licences and names."""
    return cached("runtime", _inputs(), _build)


def _build(out: Path) -> None:
    log.info("Préparation de Python pour le navigateur (une seule fois, environ une minute)")
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch)
        _extract(PYODIDE / "python_stdlib.zip", library)
        for wheel in wheels():
            _extract(wheel, library / "site-packages")
        for licences in library.glob("site-packages/*.dist-info/licenses"):
            shutil.move(licences, out / "licences" / licences.parent.stem.replace("-", " "))
        report = json.loads(
            run("node", HERE / "precompile.mjs", "libraries", library, purpose="précompiler Python")
        )
        files = packs.contents(library)
    for name, members in split(files, report["packs"]).items():
        (out / f"{name}{packs.SUFFIX}").write_bytes(packs.tight_pack(packs.tar(members)))
    (out / "names.json").write_text(json.dumps(report["names"]), encoding="utf-8")
    interpreter = (PYODIDE / "pyodide.asm.wasm").read_bytes()
    (out / f"wasm{packs.SUFFIX}").write_bytes(packs.tight_pack(interpreter))


def our_code() -> Path:
    """A cached folder with the pack of our own packages: bytecode, and source to read."""

    def build(out: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            for package in BROWSER_PACKAGES:
                hosts_bytecode = shutil.ignore_patterns("__pycache__")
                shutil.copytree(package, Path(scratch, package.name), ignore=hosts_bytecode)
            run("node", HERE / "precompile.mjs", "ours", scratch, purpose="précompiler la leçon")
            files = packs.contents(Path(scratch), "site-packages/")
        (out / f"code{packs.SUFFIX}").write_bytes(packs.tight_pack(packs.tar(files)))

    sources = [file for package in BROWSER_PACKAGES for file in files_under(package)]
    return cached("code", [*sources, *_inputs()], build)


def _inputs() -> list[Path]:
    return [*files_under(HERE), Path(packs.__file__), PYODIDE / "package.json"]


def wheels() -> list[Path]:
    """The makers' own WebAssembly wheels, which pip checks against the pinned hashes."""

    def download(out: Path) -> None:
        try:
            run(
                *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
                *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"),
                *("--require-hashes", "-r", WHEELS, "--dest", out),
                purpose="télécharger NumPy",
            )
        except BuildError as error:
            reason = re.findall(r"ERROR: (.*)|$", str(error))[0]
            raise BuildError(
                f"Impossible de télécharger NumPy : vérifiez la connexion et relancez ({reason})."
            ) from None

    return sorted(cached("wheels", [WHEELS], download).glob("*.whl"))


def _extract(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as source:
        for name in source.namelist():
            path = PurePosixPath(name)
            if path.suffix not in UNUSED_SUFFIXES and UNUSED_FOLDERS.isdisjoint(path.parts):
                source.extract(name, folder)


def split(files: dict[str, bytes], homes: dict[str, str]) -> dict[str, dict[str, bytes]]:
    """Sort files into packs, and record which one holds each module left out of start-up.

    `homes` gives the pack of some modules. The others go to the rest of their library.
    """
    sorted_files: dict[str, dict[str, bytes]] = {}
    deferred = {}
    for path, content in files.items():
        module = _module_name(path)
        library = "numpy" if path.startswith("site-packages/") else "stdlib"
        pack = homes.get(module or "", f"{library}-rest")
        if pack == "start":
            pack = library
        elif module:
            deferred[module] = pack
        sorted_files.setdefault(pack, {})[path] = content
    sorted_files["stdlib"]["site-packages/deferred.json"] = json.dumps(deferred).encode()
    return sorted_files


def _module_name(path: str) -> str | None:
    if not path.endswith((".pyc", ".so")):
        return None
    stem = path.removeprefix("site-packages/").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")
