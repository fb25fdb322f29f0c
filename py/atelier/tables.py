"""The table that the student has chosen: a built-in set, or a file that the page has attached."""

import functools
from pathlib import Path

from atelier import lesson
from atelier.screen import Drawing
from descente import lire_tableau
from descente.coulisses.typographie import composer
from descente.tableaux import jeux
from descente.tableaux.lecture import Colonnes, FormatDouteux

ATTACHMENTS = Path("/attachments")
CELL_FILE = "mes-donnees.csv"


@functools.lru_cache(maxsize=2)
def load(source: str, decimal: str | None) -> Colonnes:
    """An attachment's name is never used twice, so what was read from it stays true."""
    if source in jeux.NOMS:
        return Colonnes(jeux.jeu(source))
    return lire_tableau(ATTACHMENTS / source, decimal)


def examine(source: str, decimal: str | None) -> Drawing:
    """Whether a file can be used, before it replaces the one on show."""
    try:
        load(source, decimal)
    except FormatDouteux as doubt:
        return {
            "doubt": {
                "column": doubt.colonne,
                "sample": doubt.exemple,
                "sign": "," if "," in doubt.exemple else ".",
            }
        }
    except ValueError as refusal:
        return {"problem": composer(str(refusal))}
    return {}


def write(file: Path, source: str, decimal: str | None) -> None:
    """Cleaned, so that a question about its numbers is not asked a second time."""
    table = load(source, decimal)
    names = ",".join('"{}"'.format(name.replace('"', '""')) for name in table)
    rows = map(
        ",".join, zip(*(map(repr, values.tolist()) for values in table.values()), strict=True)
    )
    file.write_text("\n".join([names, *rows, ""]), encoding="utf-8-sig")


def write_for_cell(source: str | None = None, decimal: str | None = None) -> None:
    write(Path(CELL_FILE), source or lesson.opening_table(), decimal)
