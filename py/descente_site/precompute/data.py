"""The folder of data that applets and cells read: the lesson's files, under the site's own."""

import functools
import logging
import shutil
import tempfile
from pathlib import Path

from atelier import lesson
from descente import lire_tableau
from descente.tableaux.lecture import Colonnes, Doute, FormatDouteux
from descente_site.bundling.compiled import LESSON
from descente_site.toolchain import BuildError, files_under, fingerprint

log = logging.getLogger("mkdocs.plugins.descente")
_scratch = functools.cache(tempfile.TemporaryDirectory)


def prepare(own: Path) -> Path:
    """The same files always give the same folder, so that results computed from it are reused."""
    sources = [LESSON / "docs/donnees", own]
    folder = Path(
        _scratch().name, fingerprint(f for source in sources for f in files_under(source))
    )
    for source in sources:
        if source.is_dir():
            shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    # A site may replace the table that the lesson is written about. The lesson then checks it.
    subject = lesson.part("data")
    if (own / subject.FILE).is_file():
        try:
            table = read_table(own / subject.FILE)
            subject.tidy(table, folder / subject.FILE)
        except ValueError as refusal:
            raise BuildError(f"donnees/{subject.FILE} : {refusal}") from None
        for note in left_out(subject.FILE, table):
            log.info(note)
    return folder


def read_table(file: Path) -> Colonnes:
    """With advice that an author can follow, as the build cannot ask how to read a number."""
    try:
        return lire_tableau(file)
    except Doute as doubt:
        raise ValueError(_advice(doubt)) from None


def _advice(doubt: Doute) -> str:
    remedy = "Écrivez les dates comme 2024-03-01."
    if isinstance(doubt, FormatDouteux):
        remedy = "Retirez les séparateurs de milliers, ou ajoutez une décimale."
    return f"dans la colonne « {doubt.colonne} », {doubt.exemple} se lit de deux façons. {remedy}"


def left_out(name: str, table: Colonnes) -> list[str]:
    return [
        f"donnees/{name} : la ligne {line} est laissée de côté ({reason})."
        for line, reason in table.ecartees.items()
    ] + [f"donnees/{name} : {_advice(doubt)}" for doubt in table.doutes.values()]
