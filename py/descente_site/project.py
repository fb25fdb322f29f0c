"""A teacher's own copy of the lesson, with all that GitHub needs to publish it."""

import shutil
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from descente_site.bundling import compiled
from descente_site.toolchain import OUR_PACKAGES, PACKAGE, PYTHON_SOURCES, files_under

TEMPLATE = PACKAGE / "template"


def create(folder: Path) -> None:
    template = {
        ".github/workflows/publier.yml": TEMPLATE / "publier.yml",
        "README.md": TEMPLATE / "LISEZMOI.md",
        ".gitignore": TEMPLATE / "gitignore",
    }
    for name, file in (compiled.lesson_files() | template).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
    (folder / "outil").mkdir()
    _write_wheel(folder / "outil")


def _write_wheel(folder: Path) -> None:
    """This very installation, so that the copy depends on no other repository."""
    installed = distribution("descente")
    stem = f"descente-{installed.version}"
    files = {
        file.relative_to(PYTHON_SOURCES).as_posix(): file
        for package in OUR_PACKAGES
        for file in files_under(package)
    } | compiled.wheel_extras()
    metadata = {
        f"{stem}.dist-info/{name}": installed.read_text(name) or ""
        for name in ("METADATA", "WHEEL", "entry_points.txt")
    }
    record = f"{stem}.dist-info/RECORD"
    metadata[record] = "".join(f'"{name}",,\n' for name in [*files, *metadata, record])
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, file in files.items():
            wheel.writestr(name, file.read_bytes())
        for name, text in metadata.items():
            wheel.writestr(name, text)
