"""Lire les durées et les heures : 1h30, 2 min 15 s, 01:30:00, 3'45"…

Les motifs de ce fichier s’appliquent à des gabarits : 0 y représente n’importe quel chiffre.
"""

import re

import numpy as np

from descente.modele import Valeurs
from descente.tableaux.lecteur.calendrier import SECONDES
from descente.tableaux.lecteur.gabarits import Groupe

QUANTITE = r"0{1,6}(?:[.,]0{1,9})?"
EN_LETTRES = re.compile(
    rf"""(?=0)
    (?: (?P<jours> {QUANTITE} ) \ ? (?: j | jours? | days?,? ) \ ? )?
    (?: (?P<heures> {QUANTITE} ) \ ? (?: h | H | heures? ) \ ? )?
    # Après des heures, « min » est sous-entendu. Seul, « m » désigne des mètres.
    (?: (?P<minutes> {QUANTITE} ) \ ?
        (?: min | mn | minutes? | ' | (?(heures) (?:m|$) | m(?=.+s$) ) ) \ ? )?
    # Après des minutes, « s » est sous-entendu.
    (?: (?P<secondes> {QUANTITE} ) \ ? (?: s | sec | secondes? | (?(minutes) (?:"|'')? | (?!) ) ) )?
    """,
    re.VERBOSE,
)
TROIS_PARTS = re.compile(r"(?P<heures>0{1,6}):(?P<minutes>00):(?P<secondes>00(?:[.,]0{1,9})?)")
MINUTES_ET_SECONDES = re.compile(r"(?P<minutes>0{1,4}):(?P<secondes>00(?:[.,]0{1,9})?)")
HEURES_ET_MINUTES = re.compile(r"(?P<heures>0{1,4}):(?P<minutes>00)")
# L’unité de 12:30, qui vaut 12,5 dans un cas comme dans l’autre.
HEURES_OU_MINUTES = "heures ou minutes"


def est_une_duree(gabarit: str) -> bool:
    return any(f.fullmatch(gabarit) for f in (EN_LETTRES, TROIS_PARTS, MINUTES_ET_SECONDES))


def sont_des_durees(groupes: list[Groupe]) -> bool:
    """Une colonne où tout s’écrit comme « 5 min » n’a que des nombres, avec leur unité."""
    lus = [lu for groupe in groupes if (lu := _forme(groupe.gabarit, HEURES_ET_MINUTES))]
    unites = {unite for lu in lus for unite, quantite in lu.groupdict().items() if quantite}
    durees = sum(len(groupe) for groupe in groupes if est_une_duree(groupe.gabarit))
    return len(unites) > 1 and 2 * durees >= sum(len(g) for g in groupes if "0" in g.gabarit)


def lire_durees(nom: str, groupes: list[Groupe], hauteur: int) -> tuple[Valeurs, str]:
    """Les durées, dans la plus grande unité que la plus longue atteint, et cette unité."""
    ecrites = [groupe.gabarit for groupe in groupes if est_une_duree(groupe.gabarit)]
    # À côté de 1:02:10 ou de 1:23,4, la case 59:30 compte des minutes.
    chronometre = any(":" in g and not HEURES_ET_MINUTES.fullmatch(g) for g in ecrites)
    en_minutes = chronometre or re.search(r"(?i)\b(min|mm:ss)", nom)
    en_heures = re.search(r"(?i)\b(h|hh|heures?|hours?|horaire)\b", nom)
    secondes = np.full(hauteur, np.nan)
    for groupe in groupes:
        if lu := _forme(groupe.gabarit, MINUTES_ET_SECONDES if en_minutes else HEURES_ET_MINUTES):
            parts = (unite for unite, quantite in lu.groupdict().items() if quantite)
            secondes[groupe.rangs] = sum(_quantite(groupe, lu, u) * SECONDES[u] for u in parts)
    if not en_minutes and not en_heures and all(map(HEURES_ET_MINUTES.fullmatch, ecrites)):
        return secondes / SECONDES["heures"], HEURES_OU_MINUTES
    plus_longue = np.nanmax(secondes)
    unite = next((u for u in ("heures", "minutes") if plus_longue >= SECONDES[u]), "secondes")
    if plus_longue >= 10 * SECONDES["jours"]:
        unite = "jours"
    return secondes / SECONDES[unite], unite


def _forme(gabarit: str, deux_parts: re.Pattern[str]) -> re.Match[str] | None:
    formes = EN_LETTRES, TROIS_PARTS, deux_parts, MINUTES_ET_SECONDES
    return next((lu for forme in formes if (lu := forme.fullmatch(gabarit))), None)


def _quantite(groupe: Groupe, lu: re.Match[str], unite: str) -> Valeurs:
    debut, fin = lu.span(unite)
    virgule = debut + len(re.split("[.,]", lu[unite])[0])
    return groupe.nombre((debut, virgule), ".", (virgule, fin))
