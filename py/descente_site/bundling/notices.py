"""The licences of everything that the built site redistributes."""

from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path

from descente_site.bundling.compiled import LESSON
from descente_site.toolchain import files_under

INTRODUCTION = """\
Licences de Descente et des logiciels distribués avec ce site

Les textes sont reproduits dans leur langue d’origine.
"""


def text(compiled_files: Mapping[str, Path]) -> str:
    rule = "=" * 78
    return INTRODUCTION + "".join(
        f"\n{rule}\n{title}\n{rule}\n\n{file.read_text(encoding='utf-8').strip()}\n"
        for title, file in _licences(compiled_files)
    )


def _licences(compiled_files: Mapping[str, Path]) -> Iterator[tuple[str, Path]]:
    yield "Descente", LESSON / "LICENSE"
    # Pyodide and Material embed these, and do not pass their licences on.
    for file in files_under(Path(__file__).with_name("licences")):
        yield file.stem, file
    theme = distribution("mkdocs-material")
    [licence] = [file for file in theme.files or [] if file.match("licenses/LICENSE")]
    yield f"Material for MkDocs {theme.version}", Path(licence.locate())
    icons = theme.locate_file("material/templates/.icons/material/LICENSE")
    yield "Material Design Icons", Path(str(icons))
    for name, file in compiled_files.items():
        if name.startswith("licences/"):
            yield name.removeprefix("licences/"), file
