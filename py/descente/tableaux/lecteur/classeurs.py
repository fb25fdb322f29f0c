"""D’un classeur (xlsx, xls, ods) aux grilles de ses feuilles."""

import contextlib
import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from descente.tableaux.lecteur import archives, pourcentages
from descente.tableaux.lecteur.grille import NOMBRE_LU, TEXTE, Grille, exiger_une_taille_permise


class Classeur:
    def __init__(self, contenu: bytes) -> None:
        with _en_francais():
            if contenu.startswith(b"PK"):
                archive = zipfile.ZipFile(io.BytesIO(contenu))
                archives.mesurer(archive)
                copie = pourcentages.deguiser_archive(archive)
            else:
                copie = pourcentages.deguiser_xls(contenu)
            self._classeur = CalamineWorkbook.from_filelike(io.BytesIO(contenu))
            self._deguise = CalamineWorkbook.from_filelike(io.BytesIO(copie)) if copie else None
        # Pour chaque feuille, si elle est masquée.
        self.feuilles = {
            feuille.name: feuille.visible != SheetVisibleEnum.Visible
            for feuille in self._classeur.sheets_metadata
        }

    def grille(self, nom: str) -> Grille:
        contenus = _contenus(self._classeur, nom)
        if self._deguise:
            deguisees = _sont_des_nombres(contenus) & ~_sont_des_nombres(
                _contenus(self._deguise, nom)
            )
            contenus[deguisees] = list(map(pourcentages.ecrire, contenus[deguisees]))
        return _grille(contenus)


def _contenus(classeur: CalamineWorkbook, nom: str) -> np.ndarray:
    with _en_francais():
        feuille = classeur.get_sheet_by_name(nom, load_merged_cells=False)
        derniere_ligne, derniere_colonne = feuille.end or (0, 0)
        exiger_une_taille_permise(derniere_ligne + 1, derniere_colonne + 1)
        lignes = feuille.to_python(skip_empty_area=False, preserve_errors=True)
    return np.array(lignes, object, ndmin=2)


def _sont_des_nombres(contenus: np.ndarray) -> np.ndarray:
    """Seul un xls donne certains des siens comme des entiers."""
    types = np.frompyfunc(type, 1, 1)(contenus)
    return np.asarray(np.equal(types, np.array(float)) | np.equal(types, np.array(int)))


def _grille(contenus: np.ndarray) -> Grille:
    sont_des_nombres = _sont_des_nombres(contenus)
    nombres = np.where(sont_des_nombres, contenus, np.nan).astype(float)
    cases = np.zeros(contenus.shape, TEXTE)
    cases[sont_des_nombres] = NOMBRE_LU
    autres = ~sont_des_nombres & (contenus != "")
    cases[autres] = [_texte(contenu) for contenu in contenus[autres]]
    rangs = np.flatnonzero((cases != "").any(axis=1))
    largeurs = np.full(len(rangs), contenus.shape[1])
    return Grille(cases[rangs], rangs + 1, largeurs, nombres=nombres[rangs])


def _texte(case: object) -> str:
    """Les dates et les durées s’écrivent comme dans un CSV, et se lisent ensuite de même."""
    if isinstance(case, str):
        return case.replace("\x01", "").strip()
    if isinstance(case, bool):
        return "VRAI" if case else "FAUX"
    if isinstance(case, CellError):
        return case.value
    if isinstance(case, datetime.timedelta) and case >= datetime.timedelta(0):
        minutes, secondes = divmod(case.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{secondes:06.3f}".removesuffix(".000")
    return str(case)


@contextlib.contextmanager
def _en_francais() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise ValueError(
            "Ce fichier n’est pas un classeur, ou bien il est abîmé ou protégé par un mot de passe."
        ) from None
    except OverflowError:
        raise ValueError(
            "Une case de ce classeur est trop grande pour son format de durée ou de pourcentage. "
            "Donnez-lui le format d’un nombre."
        ) from None
