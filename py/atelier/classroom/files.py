"""From a dropped file, or Moodle's zip of all submissions, to the copies that it holds."""

import base64
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TypedDict

from atelier.classroom import copies
from atelier.classroom.copies import Copy, Unreadable
from descente.coulisses.typographie import composer

MOST_FILES = 1000
LARGEST_COPY = 20_000_000
MOST_UNZIPPED = 300_000_000
# Moodle names each submission's folder, or file, after its student.
MOODLE = re.compile(r"([^/]+?)_\d+_assignsubmission_")
UTF8_NAMES = 0x800
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Reading(TypedDict):
    copies: list[Copy]
    refused: list[tuple[str, str]]
    """A file's name, and why."""


def read(name: str, encoded: str) -> Reading:
    """`encoded` is the file in base64. A bad file is named, and costs the others nothing."""
    reading: Reading = {"copies": [], "refused": []}
    for path, content in _Unzipper().files(name, base64.b64decode(encoded)):
        try:
            if isinstance(content, Unreadable):
                raise content
            moodle = MOODLE.search(path)
            reading["copies"].append(copies.parse(content, path, moodle[1] if moodle else ""))
        except Unreadable as error:
            reading["refused"].append((copies.printable(path, 200), composer(str(error))))
    return reading


class _Unzipper:
    """Its limits count all that one dropped file holds."""

    def __init__(self) -> None:
        self._files, self._bytes = 0, 0

    def files(
        self, path: str, content: bytes, depth: int = 0
    ) -> Iterator[tuple[str, bytes | Unreadable]]:
        # A student may have zipped a file, which Moodle then zips again.
        if not content.startswith(b"PK") or depth == 2 or not _is_zip(path):
            yield path, content if len(content) <= LARGEST_COPY else _too_large()
            return
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except ZIP_FAULTS:
            yield path, Unreadable("Cette archive est incomplète ou abîmée.")
            return
        members = [member for member in archive.infolist() if _is_handed_in(member)]
        self._files += len(members)
        self._bytes += sum(m.file_size for m in members if m.file_size <= LARGEST_COPY)
        if refusal := self._excess() if members else "Cette archive est vide.":
            yield path, Unreadable(refusal)
            return
        for member in members:
            inner = f"{path}/{_name(member)}"
            if member.file_size > LARGEST_COPY:
                yield inner, _too_large()
                continue
            try:
                with archive.open(member) as file:
                    unzipped = file.read(member.file_size + 1)
            except ZIP_FAULTS:
                yield inner, Unreadable("Ce fichier est abîmé, ou protégé par un mot de passe.")
            else:
                yield from self.files(inner, unzipped, depth + 1)

    def _excess(self) -> str:
        if self._files > MOST_FILES:
            return "Cette archive contient plus de 1 000 fichiers."
        if self._bytes > MOST_UNZIPPED:
            return "Une fois décompressée, cette archive dépasse 300 Mo."
        return ""


def _is_zip(path: str) -> bool:
    """Office documents are zip files too."""
    return PurePosixPath(path).suffix.lower() in (".zip", "")


def _too_large() -> Unreadable:
    return Unreadable("Ce fichier dépasse 20 Mo.")


def _is_handed_in(member: zipfile.ZipInfo) -> bool:
    """Not a folder, nor what an operating system leaves in one."""
    name = PurePosixPath(member.filename).name
    return not (member.filename.endswith("/") or name.startswith(".") or name == "Thumbs.db")


def _name(member: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 without saying so."""
    if member.flag_bits & UTF8_NAMES:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
