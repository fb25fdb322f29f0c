"""D’un fichier à ses grilles de cases : une par feuille d’un classeur, une seule pour un texte."""

import csv
import io
import itertools
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from descente.tableaux.nombres import est_un_nombre

Grille = Sequence[Sequence[object]]

ENCODAGES = ["utf_8", "utf_16", "cp1252"]
PLUS_GRAND_FICHIER = 20_000_000
PLUS_GRAND_CLASSEUR_DEPLIE = 100_000_000
PLUS_DE_LIGNES = 200_000
# Pour les titres et les notes : le compte exact ne se fait qu’une fois le tableau repéré.
MARGE = 100
PLUS_DE_CASES = 20_000_000
TROP_DE_LIGNES = "Ce tableau dépasse la limite de 200 000 lignes."
PAS_UN_TABLEAU = "Ce fichier n’est pas un tableau. Les formats lus sont CSV, TSV et xlsx."


def grilles(fichier: Path) -> Iterator[tuple[Grille, str]]:
    """Chaque grille, avec le signe qui séparait ses cases ("" dans un classeur)."""
    if fichier.stat().st_size > PLUS_GRAND_FICHIER:
        raise ValueError("Ce fichier dépasse la limite de 20 Mo.")
    contenu = fichier.read_bytes()
    if contenu.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from ((feuille, "") for feuille in _feuilles(contenu))
    else:
        yield _texte(contenu)


def _texte(contenu: bytes) -> tuple[Grille, str]:
    from charset_normalizer import from_bytes

    # Tout ce qui se décode est admis, et l’ordre tranche : le classement de la bibliothèque, fait
    # pour de la prose, prend parfois un tableau en UTF-8 pour du Windows-1252.
    lectures = from_bytes(contenu, cp_isolation=ENCODAGES, threshold=100)
    texte = str(min(lectures, key=lambda lecture: ENCODAGES.index(lecture.encoding), default="\0"))
    if "\0" in texte:
        raise ValueError(PAS_UN_TABLEAU)
    if not texte.strip():
        raise ValueError("Ce fichier est vide.")
    if texte.lstrip().startswith(("%PDF", "<", "{", "[{", "[[", "[\n")):
        raise ValueError(PAS_UN_TABLEAU)
    if max(texte.count("\n"), texte.count("\r")) > PLUS_DE_LIGNES + MARGE:
        chiffrees = re.finditer(r"\d[^\r\n]*", texte)
        if next(itertools.islice(chiffrees, PLUS_DE_LIGNES + MARGE, None), None):
            raise ValueError(TROP_DE_LIGNES)
    debut = texte[:50_000].splitlines()[:300]
    separateur = max("\t;,| ", key=lambda signe: _vraisemblance(debut, signe))
    lecteur = csv.reader(
        io.StringIO(texte, newline=""),
        delimiter=separateur,
        skipinitialspace=True,
        # Un tableur ne protège pas les guillemets de ce qu’il copie.
        strict=separateur != "\t",
    )
    try:
        return list(lecteur), separateur
    except csv.Error:
        raise ValueError(
            f"Un guillemet est mal fermé, ligne {lecteur.line_num} ou avant."
        ) from None


def _vraisemblance(lignes: list[str], separateur: str) -> tuple[int, int]:
    """Combien de lignes ont deux nombres avec ce séparateur, et combien en ont au moins un."""
    cases = csv.reader(lignes, delimiter=separateur, skipinitialspace=True)
    comptes = [sum(map(est_un_nombre, ligne)) for ligne in cases if len(ligne) > 1]
    if separateur == " " and any(signe in ligne for ligne in lignes[-5:] for signe in "\t;"):
        return 0, 0
    return sum(compte > 1 for compte in comptes), sum(compte > 0 for compte in comptes)


def _feuilles(contenu: bytes) -> Iterator[Grille]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if contenu.startswith(b"PK"):
            _mesurer(zipfile.ZipFile(io.BytesIO(contenu)))
        classeur = CalamineWorkbook.from_filelike(io.BytesIO(contenu))
        for nom in classeur.sheet_names:
            yield classeur.get_sheet_by_name(nom, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise ValueError(
            "Ce fichier n’est pas un classeur, ou bien il est abîmé ou protégé par un mot de passe."
        ) from None


def _mesurer(classeur: zipfile.ZipFile) -> None:
    """Refuse un classeur trop grand avant de le lire, ce qui prendrait du temps."""
    if sum(partie.file_size for partie in classeur.infolist()) > PLUS_GRAND_CLASSEUR_DEPLIE:
        raise ValueError("Une fois décompressé, ce classeur dépasse la limite de 100 Mo.")
    for nom in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, classeur.namelist()):
        feuille = classeur.read(nom)
        if feuille.count(b"</c></row>") > PLUS_DE_LIGNES + MARGE:
            raise ValueError(TROP_DE_LIGNES)
        if coin := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', feuille[:2000]):
            largeur = sum(26**rang * (lettre - 64) for rang, lettre in enumerate(coin[1][::-1]))
            if largeur * int(coin[2]) > PLUS_DE_CASES:
                raise ValueError(
                    f"Une feuille s’étend jusqu’à la case {(coin[1] + coin[2]).decode()}. "
                    "Copiez votre tableau dans un nouveau classeur."
                )
