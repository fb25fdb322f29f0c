"""A teacher's own site, with all that GitHub needs to publish it."""

import shutil
from pathlib import Path

from descente_site.bundling import compiled, wheel

TEMPLATE = Path(__file__).with_name("template")
PUBLISHING = {
    ".github/workflows/publier.yml": TEMPLATE / "publier.yml",
    "README.md": TEMPLATE / "LISEZMOI.md",
    ".gitignore": TEMPLATE / "gitignore",
}
BLANK = {
    "mkdocs.yml": TEMPLATE / "vide/mkdocs.yml",
    "docs/index.md": TEMPLATE / "vide/index.md",
    "docs/classe.md": TEMPLATE / "vide/classe.md",
}


def create(folder: Path, *, blank: bool) -> None:
    """A copy of the lesson or, if `blank`, of its look alone."""
    files = compiled.lesson_files()
    if blank:
        files = {name: f for name, f in files.items() if name.startswith("docs/assets/")} | BLANK
    for name, file in (files | PUBLISHING).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
    (folder / "docs/donnees").mkdir(exist_ok=True)
    # This very installation, so that the site depends on no other repository.
    wheel.write(folder)
