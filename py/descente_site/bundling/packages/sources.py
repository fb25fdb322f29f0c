"""Where a site's added packages come from: PyPI, or else Pyodide's own distribution."""

import hashlib
import json
import re
import sys
import tempfile
import urllib.request
import zipfile
from dataclasses import dataclass
from email import message_from_bytes
from http.client import HTTPException
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from descente_site.bundling.runtime.library import PIP_DOWNLOAD
from descente_site.toolchain import BuildError, run

TIMEOUT_SECONDS = 30
METADATA = re.compile(r"[^/]+\.dist-info/METADATA")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    archive: Path
    requirements: list[Requirement]


class Sources:
    def __init__(self, catalogue: Path, address: str | None, folder: Path) -> None:
        """`catalogue` is Pyodide's lock file, with its version. Archives go to `folder`."""
        lock = json.loads(catalogue.read_bytes())
        self._locked = {canonicalize_name(name): entry for name, entry in lock["packages"].items()}
        self._address = address or f"https://cdn.jsdelivr.net/pyodide/v{lock['version']}/full"
        self._folder = folder

    def get(self, name: str, versions: SpecifierSet) -> Package:
        entry = self._locked.get(canonicalize_name(name))
        if not entry or not versions.contains(entry["version"], prereleases=True):
            if package := self._from_pypi(name, versions):
                return package
            offer = f" Pyodide en fournit la version {entry['version']}." if entry else ""
            raise BuildError(
                f"Impossible d’obtenir le paquet « {name}{versions} » pour le navigateur.{offer} "
                "Vérifiez son nom, sa version et la connexion. Un paquet compilé qui n’a pas de "
                "version WebAssembly ne peut pas être ajouté."
            )
        # Older wheels on PyPI may date from before the package had compiled code.
        return self._from_pypi(name, versions & f">={entry['version']}") or self._from_pyodide(name)

    def _from_pypi(self, name: str, versions: SpecifierSet) -> Package | None:
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        try:
            command = *PIP_DOWNLOAD, "--dest", str(folder), f"{name}{versions}"
            run(sys.executable, *command, purpose=f"télécharger le paquet « {name} »")
        except BuildError as error:
            if "No matching distribution" in str(error):
                return None
            raise
        [wheel] = folder.iterdir()
        with zipfile.ZipFile(wheel) as files:
            [path] = filter(METADATA.fullmatch, files.namelist())
            needed = message_from_bytes(files.read(path)).get_all("Requires-Dist", [])
        version = str(parse_wheel_filename(wheel.name)[1])
        return Package(name, version, wheel, [Requirement(line) for line in needed])

    def _from_pyodide(self, name: str) -> Package:
        entry = self._locked[canonicalize_name(name)]
        address = f"{self._address.rstrip('/')}/{entry['file_name']}"
        try:
            with urllib.request.urlopen(address, timeout=TIMEOUT_SECONDS) as response:
                content = response.read()
        except (OSError, ValueError, HTTPException) as error:
            raise BuildError(
                f"Impossible de télécharger le paquet « {name} » depuis {address} ({error}). "
                "Vérifiez la connexion, ou donnez l’adresse d’un miroir dans « adresse_pyodide »."
            ) from None
        if hashlib.sha256(content).hexdigest() != entry["sha256"]:
            raise BuildError(
                f"{address} n’est pas le fichier que Pyodide a publié : son empreinte diffère."
            )
        archive = self._folder / entry["file_name"]
        archive.write_bytes(content)
        return Package(name, entry["version"], archive, [Requirement(n) for n in entry["depends"]])
