"""The running installation, packed again as a wheel."""

import zipfile
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile  # type: ignore[import-untyped]

from descente.tableaux import jeux
from descente_site.bundling import compiled, packs
from descente_site.toolchain import OUR_PACKAGES, PYTHON_SOURCES, files_under

INSTALLED = distribution("descente")
NAME = f"descente-{INSTALLED.version}-py3-none-any.whl"


def write(folder: Path) -> None:
    files = {
        file.relative_to(PYTHON_SOURCES).as_posix(): file
        for package in OUR_PACKAGES
        for file in files_under(package)
    }
    files |= compiled.wheel_extras()
    files |= {f"descente/tableaux/donnees/{file.name}": file for file in files_under(jeux.DOSSIER)}
    folder.mkdir(exist_ok=True)
    with WheelFile(folder / NAME, "w") as wheel:
        for name, file in files.items():
            packed = zipfile.ZIP_STORED if name.endswith(packs.SUFFIX) else None
            wheel.writestr(name, file.read_bytes(), packed)
        for name in ("METADATA", "WHEEL", "entry_points.txt"):
            wheel.writestr(f"{wheel.dist_info_path}/{name}", INSTALLED.read_text(name) or "")
