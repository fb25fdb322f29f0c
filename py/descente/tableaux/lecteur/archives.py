"""Mesurer un classeur xlsx ou ods, qui est une archive de textes en XML.

Calamine réserve de la mémoire pour toutes les cases jusqu’à la dernière qui est remplie : un
classeur trop grand doit donc être refusé avant de lui être donné.
"""

import re
import zipfile

from descente.tableaux.lecteur.grille import (
    MARGE,
    PLUS_DE_LIGNES,
    TROP_DE_LIGNES,
    exiger_une_taille_permise,
)

PLUS_GRAND_CLASSEUR_DEPLIE = 100_000_000
FEUILLE_XLSX = re.compile(r"xl/worksheets/[^/]+\.xml")
CONTENU_ODS = "content.xml"


def mesurer(archive: zipfile.ZipFile) -> None:
    if sum(partie.file_size for partie in archive.infolist()) > PLUS_GRAND_CLASSEUR_DEPLIE:
        raise ValueError("Une fois décompressé, ce classeur dépasse la limite de 100 Mo.")
    for nom in archive.namelist():
        if FEUILLE_XLSX.fullmatch(nom):
            _mesurer_xlsx(archive.read(nom))
        elif nom == CONTENU_ODS:
            _mesurer_ods(archive.read(nom))


def _mesurer_xlsx(xml: bytes) -> None:
    """Seules comptent les cases remplies : une case vide peut avoir une mise en forme."""
    fin = max(xml.rfind(b"v></"), xml.rfind(b"is></"), 0)
    derniere = re.match(rb' r="([A-Z]+)(\d+)"', xml[max(0, xml.rfind(b' r="', 0, fin)) :][:30])
    if not derniere:
        return
    hauteur = int(derniere[2])
    if hauteur > PLUS_DE_LIGNES + MARGE:
        _refuser_la_hauteur(xml.count(b"row>"), f"La case {(derniere[1] + derniere[2]).decode()}")
    # Jusqu’à la colonne Z, aucune hauteur permise ne fait trop de cases.
    lointaines = set(re.findall(rb'c r="([A-Z]{2,3})\d+"[^>]*(?<!/)>(?!</)', xml))
    exiger_une_taille_permise(hauteur, max(map(_numero_de_colonne, lointaines), default=1))


def _numero_de_colonne(lettres: bytes) -> int:
    return sum(26**rang * (lettre - ord("A") + 1) for rang, lettre in enumerate(lettres[::-1]))


def _mesurer_ods(xml: bytes) -> None:
    """Une suite de lignes ou de cases pareilles n’y est écrite qu’une fois, avec leur nombre."""
    for feuille in xml.split(b"<table:table ")[1:]:
        utile = feuille[: feuille.rfind(b"office:value-type") + 1]
        ecrites = utile.count(b"<table:table-row")
        hauteur = ecrites + _repetitions(utile, b"rows")
        if hauteur > PLUS_DE_LIGNES + MARGE:
            _refuser_la_hauteur(ecrites, f"Une case de la ligne {hauteur}")
        if re.search(rb'columns-repeated="\d\d', utile):
            lignes = utile.split(b"<table:table-row")[1:]
            debuts = (ligne[: ligne.rfind(b"office:value-type") + 1] for ligne in lignes)
            exiger_une_taille_permise(hauteur, max(_repetitions(d, b"columns") for d in debuts))


def _repetitions(xml: bytes, sens: bytes) -> int:
    return sum(int(n) - 1 for n in re.findall(rb'number-%b-repeated="(\d{1,9})"' % sens, xml))


def _refuser_la_hauteur(lignes_ecrites: int, derniere_case: str) -> None:
    if lignes_ecrites > PLUS_DE_LIGNES:
        raise ValueError(TROP_DE_LIGNES)
    raise ValueError(
        f"{derniere_case} est remplie, au-delà de la limite de 200 000 lignes. "
        "Effacez-la, ou copiez votre tableau dans un nouveau classeur."
    )
