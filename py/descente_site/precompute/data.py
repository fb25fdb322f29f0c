"""The folder of data that applets and cells read: the lesson's files, under the site's own."""

import functools
import logging
import shutil
import tempfile
from pathlib import Path

import numpy as np

from descente import lire_tableau
from descente.tableaux.nombres import FormatDouteux
from descente_site.bundling.compiled import LESSON
from descente_site.toolchain import BuildError, files_under, fingerprint

MOST_HOUSES = 20_000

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
    _tidy_houses(folder / "maisons.csv")
    return folder


def _tidy_houses(file: Path) -> None:
    """Rewrites a teacher's file in the one plain form that `descente.maisons` and examples read."""
    try:
        table = lire_tableau(file)
    except FormatDouteux as doubt:
        raise BuildError(
            f"donnees/maisons.csv : dans la colonne « {doubt.colonne} », {doubt.exemple} se lit de "
            "deux façons. Retirez les séparateurs de milliers, ou ajoutez une décimale."
        ) from None
    except ValueError as refusal:
        raise BuildError(f"donnees/maisons.csv : {refusal}") from None
    if len(table.lignes) > MOST_HOUSES:
        raise BuildError(
            "donnees/maisons.csv dépasse 20 000 ventes : la leçon serait trop lourde pour un "
            "téléphone. Gardez-en un échantillon; une trentaine convient bien."
        )
    columns = []
    for wanted in ("superficie", "prix"):
        name = next((name for name in table if name.lower().startswith(wanted)), None)
        if name is None:
            raise BuildError(f"donnees/maisons.csv : il manque une colonne nommée « {wanted} ».")
        for line in table.lignes[~(table[name] > 0)][:1]:
            raise BuildError(
                f"donnees/maisons.csv, ligne {line} : « {name} » doit être un nombre positif."
            )
        columns.append(table[name])
    if not all(map(np.ptp, columns)):
        raise BuildError(
            "donnees/maisons.csv : il faut au moins deux superficies et deux prix différents."
        )
    for line, reason in table.ecartees.items():
        log.info("donnees/maisons.csv : la ligne %s est laissée de côté (%s).", line, reason)
    np.savetxt(file, np.transpose(columns), "%.12g", ",", header="superficie,prix", comments="")
