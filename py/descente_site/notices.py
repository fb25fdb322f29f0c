"""The licences of everything that the built site redistributes."""

import json
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from descente_site.toolchain import PACKAGE, ROOT, files_under

INTRODUCTION = """\
Licences de Descente et des logiciels distribués avec ce site

Les textes sont reproduits dans leur langue d’origine.
"""


def text(bundled_packages: Path, numpy_licences: Path) -> str:
    rule = "=" * 78
    return INTRODUCTION + "".join(
        f"\n{rule}\n{title}\n{rule}\n\n{file.read_text(encoding='utf-8').strip()}\n"
        for title, file in _licences(bundled_packages, numpy_licences)
    )


def _licences(bundled_packages: Path, numpy_licences: Path) -> Iterator[tuple[str, Path]]:
    yield "Descente", ROOT / "LICENSE"
    # Pyodide and Material embed these, and do not pass their licences on.
    for file in files_under(PACKAGE / "licences"):
        yield file.stem, file
    for file in files_under(numpy_licences):
        yield f"NumPy : {file.relative_to(numpy_licences).as_posix()}", file
    theme = distribution("mkdocs-material")
    [licence] = [file for file in theme.files or [] if file.match("licenses/LICENSE")]
    yield f"Material for MkDocs {theme.version}", Path(licence.locate())
    icons = theme.locate_file("material/templates/.icons/material/LICENSE")
    yield "Material Design Icons", Path(str(icons))
    for folder in (ROOT / path for path in json.loads(bundled_packages.read_bytes())):
        package = json.loads((folder / "package.json").read_bytes())
        if package["name"] != "pyodide":
            [file] = [file for file in folder.iterdir() if file.stem.lower() == "license"]
            yield f"{package['name']} {package['version']}", file
