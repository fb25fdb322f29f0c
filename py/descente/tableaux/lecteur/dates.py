"""Lire les dates : 2024-03-01T12:30, 01/03/2024, 1er mars 2024, janv.-24, 2020-T1…

Les motifs de ce fichier s’appliquent à des gabarits : 0 y représente n’importe quel chiffre.
"""

import re

import numpy as np

from descente.tableaux.lecteur.gabarits import Groupe
from descente.tableaux.lecture import Doute

MOIS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
MONTHS = "january february march april may june july august september october november december"
SANS_ACCENTS = str.maketrans("éû", "eu")

JOUR_DE_SEMAINE = r"(?:(?:lun|mar|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
JOUR = r"(?P<jour>00?)(?:er|st|nd|rd|th)?"
NOM = r"(?P<nom>[^\W\d_]{3,9})\.?"
AN = r"(?P<an>0000|00)"
HORLOGE = (
    r"(?P<heure>00?)(?: ?[:h] ?(?P<minute>00)|h)"
    r"(?::(?P<seconde>00)(?:[.,](?P<fraction>0{1,9}))?)?(?: ?(?P<midi>[ap])m)?"
    r" ?(?:Z|UTC|GMT|(?P<fuseau>[-+])(?P<heures_fuseau>00):?(?P<minutes_fuseau>00)?)?"
)
HEURE = rf"(?:(?:T|,? +| à ){HORLOGE})?"
JOUR_OU_MOIS = r"(?P<premier>00?)[-/](?P<second>00?)"
FORMES = [
    re.compile(forme, re.IGNORECASE)
    for forme in (
        rf"(?P<an>0000)([-/.])(?P<mois>00?)\2(?P<jour>00?){HEURE}",
        # Ce point-là n’est d’usage que dans les pays qui écrivent le jour en premier.
        rf"{JOUR_DE_SEMAINE}(?P<jour>00?)\.(?P<mois>00?)\.{AN}{HEURE}",
        rf"{JOUR_DE_SEMAINE}{JOUR_OU_MOIS}[-/]{AN}{HEURE}",
        rf"{HORLOGE},? {JOUR_OU_MOIS}[-/]{AN}",
        rf"{JOUR_DE_SEMAINE}{JOUR}[-/. ]*{NOM}[-/, ]*{AN}{HEURE}",
        rf"{JOUR_DE_SEMAINE}{NOM}[- ]{JOUR}[-, ]+(?P<an>0000){HEURE}",
        rf"(?P<an>0000)[- ]{NOM}(?:[- ]{JOUR}{HEURE})?",
        rf"{NOM}(?:[-/]| (?=0000)){AN}",
        r"(?P<an>0000)(?:[-/]|-?M)(?P<mois>00)",
        r"(?P<mois>00?)[-/](?P<an>0000)",
        r"(?P<an>0000)[- ]?[TQ](?P<trimestre>0)",
        r"[TQ](?P<trimestre>0)[-/ ]?(?P<an>0000)",
        r"(?P<trimestre>0)(?:er|e|ème)? ?(?:T|Q|trim\.?|trimestre) ?(?P<an>0000)",
        r"(?P<an>0000)[- ]?S(?P<semestre>0)",
    )
]
# 20240301 est d’abord un nombre : il faut que le nom de sa colonne annonce une date.
COMPACTE = re.compile(
    r"(?P<an>0000)(?P<mois>00)(?:(?P<jour>00)(?:(?P<heure>00)(?P<minute>00)?(?P<seconde>00)?)?)?"
)
ANNONCE_UNE_DATE = re.compile(
    r"(?i)(?<![a-z])date|(aaaa|yyyy)mm|^(jour|day|mois|month|p[ée]riode)$"
)
PAS_DE_DATE = np.datetime64("NaT", "ms")


def numero_du_mois(nom: str) -> int | None:
    """De 1 à 12, pour un nom français ou anglais, entier ou abrégé."""
    debut = nom.lower().translate(SANS_ACCENTS).removesuffix(".")
    numeros = {
        numero
        for numero, noms in enumerate(zip(MOIS.split(), MONTHS.split(), strict=True), 1)
        if any(mois.translate(SANS_ACCENTS).startswith(debut) for mois in noms)
    }
    return numeros.pop() if len(debut) >= 3 and len(numeros) == 1 else None


def forme_de_date(gabarit: str) -> re.Match[str] | None:
    for forme in FORMES:
        lu = forme.fullmatch(gabarit)
        if lu and ("nom" not in forme.groupindex or numero_du_mois(lu["nom"])):
            return lu
    return None


class Dates:
    """Les dates d’une colonne."""

    def __init__(self, nom: str, groupes: list[Groupe], hauteur: int) -> None:
        self.nom, self.hauteur = nom, hauteur
        compactes = ANNONCE_UNE_DATE.search(nom)
        self.formes = [
            (groupe, lu)
            for groupe in groupes
            if (lu := forme_de_date(groupe.gabarit))
            or (compactes and (lu := COMPACTE.fullmatch(groupe.gabarit)))
        ]
        self.par_trimestre = any("trimestre" in lu.re.groupindex for _, lu in self.formes)
        # True si une date prouve que le jour est en premier, False si une date prouve l’inverse.
        self.preuves: set[bool] = set()
        self._ambigue: tuple[str, int, int] | None = None
        for groupe, lu in self.formes:
            if "premier" in lu.re.groupindex:
                self._chercher_des_preuves(groupe, lu)

    def _chercher_des_preuves(self, groupe: Groupe, lu: re.Match[str]) -> None:
        premier, second = groupe.entier(lu.span("premier")), groupe.entier(lu.span("second"))
        if ((premier > 12) & (second <= 12)).any():
            self.preuves.add(True)
        if ((second > 12) & (premier <= 12)).any():
            self.preuves.add(False)
        deux_sens = (premier != second) & (premier * second > 0) & (premier <= 12) & (second <= 12)
        if deux_sens.any() and not self._ambigue:
            rang = deux_sens.argmax()
            self._ambigue = groupe.cases[rang], premier[rang], second[rang]

    def doute(self) -> Doute | None:
        if not self._ambigue or len(self.preuves) == 1:
            return None
        exemple, premier, second = self._ambigue
        reponses = {True: jour_et_mois(premier, second), False: jour_et_mois(second, premier)}
        return Doute(
            self.nom, exemple, "jour_en_premier", {r: f"le {j}" for r, j in reponses.items()}
        )

    def lire(self, jour_en_premier: bool | None) -> np.ndarray:
        """`jour_en_premier` ne sert que si la colonne ne prouve rien."""
        if len(self.preuves) == 1:
            [jour_en_premier] = self.preuves
        dates = np.full(self.hauteur, PAS_DE_DATE)
        for groupe, lu in self.formes:
            dates[groupe.rangs] = _dates(groupe, lu, jour_en_premier is not False)
        return dates


def jour_et_mois(jour: int, mois: int) -> str:
    return f"{'1er' if jour == 1 else jour} {MOIS.split()[mois - 1]}"


def _dates(groupe: Groupe, lu: re.Match[str], jour_en_premier: bool) -> np.ndarray:
    ecrits = {nom: texte for nom, texte in lu.groupdict().items() if texte}
    champs = {nom: groupe.entier(lu.span(nom)) for nom in ecrits if ecrits[nom][0] == "0"}
    an, mois, jour = champs["an"], champs.get("mois", 1), champs.get("jour", 1)
    if len(ecrits["an"]) == 2:
        an = an + np.where(an < 50, 2000, 1900)
    if "premier" in champs:
        premier, second = champs["premier"], champs["second"]
        jour, mois = (premier, second) if jour_en_premier else (second, premier)
    elif "nom" in ecrits:
        mois = numero_du_mois(ecrits["nom"]) or 0
    elif "trimestre" in champs:
        mois = 3 * champs["trimestre"] - 2
    elif "semestre" in champs:
        mois = 6 * champs["semestre"] - 5

    heure, minute, seconde = (champs.get(nom, 0) for nom in ("heure", "minute", "seconde"))
    if "midi" in ecrits:
        heure = heure % 12 + 12 * (ecrits["midi"] in "pP")
    decalage = 60 * champs.get("heures_fuseau", 0) + champs.get("minutes_fuseau", 0)
    minutes = 60 * heure + minute + (decalage if ecrits.get("fuseau") == "-" else -decalage)
    millisecondes = 1000 * (60 * minutes + seconde)
    millisecondes += 1000 * champs.get("fraction", 0) // 10 ** len(ecrits.get("fraction", ""))

    debut_du_mois = (12 * (an - 1970) + mois - 1).astype("datetime64[M]")
    jours = debut_du_mois + np.asarray(jour - 1, "timedelta64[D]")
    existe = (an >= 1000) & (an < 3000) & (mois >= 1) & (mois <= 12)
    existe &= jours.astype("datetime64[M]") == debut_du_mois
    existe &= (heure <= 24) & (minute < 60) & (seconde <= 60)
    return np.where(existe, jours + np.asarray(millisecondes, "timedelta64[ms]"), PAS_DE_DATE)
