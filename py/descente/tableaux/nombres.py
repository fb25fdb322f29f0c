"""Lire une colonne de nombres tels qu’on les écrit : 1 234,50 $, 1,234.50, (12), 1,89E+05…"""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from descente.modele import Valeurs

ESPACES = " \u00a0\u202f\u2009"
NOMBRE = re.compile(
    rf"""[('=" ]* [-+−\u2013]? (?:(?:US|CA)?[$€£] [{ESPACES}]?)? [-+−\u2013]?
    (?: \d{{1,3}} (?:[{ESPACES}'’.,] \d{{3}})+ (?:[.,]\d*)? | \d+ (?:[.,]\d*)? | [.,]\d+ )
    (?:[eE][-+−]?\d+)? [{ESPACES}]*
    (?P<unite> (?:[^\W\d_]|[$€£%°])[^\s)"]{{0,7}} (?:\ CA|\ US)? )? [-)"]?""",
    re.X,
)
MANQUANT = re.compile(r"|[-\u2013\u2014?.…]+|n[./]?[ad]\.?|s[./]?o\.?|nan|null|none|#.+", re.I)
# Ce qui prouve que le signe S est décimal; l’autre signe est A.
PREUVE = (
    r"(?m)^-?(?:\d*S(?!\d{3}$)|(?:0?|\d{4,}|\d+(?:(?:A|[^\d\n.,])\d{3})+)S)\d+(?:[eE].*)?$"
    r"|^-?\d+(?:A\d{3}){2,}$"
)
PREUVES = {
    signe: re.compile(PREUVE.replace("S", f"[{signe}]").replace("A", f"[{autre}]"))
    for signe, autre in (",.", ".,")
}


class FormatDouteux(ValueError):  # noqa: N818
    """Une colonne dont les nombres se lisent de deux façons."""

    def __init__(self, colonne: str, exemple: str) -> None:
        self.colonne, self.exemple = colonne, exemple
        self.signe = "," if "," in exemple else "."
        super().__init__(
            f"Dans la colonne « {colonne} », {exemple} peut être un nombre décimal ou un "
            "entier avec un séparateur de milliers. "
            'Précisez le signe décimal : decimale="," ou decimale=".".'
        )


def est_un_nombre(case: object) -> bool:
    if isinstance(case, str):
        return bool(NOMBRE.fullmatch(case.strip()))
    return type(case) in (int, float)


def est_manquant(case: object) -> bool:
    return isinstance(case, str) and bool(MANQUANT.fullmatch(case.strip()))


def echantillon(cases: Sequence[object]) -> Sequence[object]:
    return cases[:: max(1, len(cases) // 300)]


class Colonne:
    """Ses cases de texte sont nettoyées toutes ensemble, ce qui est bien plus rapide."""

    def __init__(self, nom: str, cases: Sequence[object]) -> None:
        self.nom, self.cases = nom, cases
        textes = [case if isinstance(case, str) else "" for case in cases]
        lus = (NOMBRE.fullmatch(str(case).strip()) for case in echantillon(textes))
        # Seule l’unité la plus courante est retirée : 2 k$ ne doit pas se lire comme 2 $.
        [(self.unite, _)] = Counter(lu["unite"] or "" for lu in lus if lu).most_common(1) or [
            ("", 0)
        ]
        texte = "\n".join(textes)
        if texte.count("\n") >= len(textes):
            texte = "\n".join(case.replace("\n", " ") for case in textes)
        self._texte = _nettoyer(texte, self.unite)
        ponctuee = "," in self._texte or "." in self._texte
        self.signes = {signe for signe in ",." if ponctuee and PREUVES[signe].search(self._texte)}

    def valeurs(self, decimale: str | None, signes_du_fichier: set[str]) -> Valeurs:
        texte, signes = self._texte, self.signes
        douteux = len(signes) != 1 and re.search(r"(?m)^-?[1-9]\d{0,2}([.,])\d{3}$", texte)
        if douteux and decimale:
            signes = {decimale}
        elif douteux and not signes and signes_du_fichier == {douteux[1]}:
            signes = signes_du_fichier
        elif douteux:
            raise FormatDouteux(self.nom, douteux[0])
        for signe, autre in (",.", ".,"):
            if signes == {signe} and autre in texte:
                texte = re.sub(rf"(?<=\d)[{autre}](?=\d{{3}}(?!\d))", "", texte)
        textes = re.sub(rf"(?<=\d)[{ESPACES}](?=\d{{3}}(?!\d))", "", texte).replace(",", ".")
        valeurs = np.array(
            [
                _reel(texte) if isinstance(case, str) else case if est_un_nombre(case) else math.nan
                for case, texte in zip(self.cases, textes.split("\n"), strict=True)
            ],
            dtype=float,
        )
        valeurs[np.isinf(valeurs)] = math.nan
        return valeurs


def _nettoyer(texte: str, unite: str) -> str:
    if not re.search(r"[^-\d.,\n]", texte) and "-\n" not in texte + "\n":
        return texte
    if unite:
        texte = re.sub(rf"(?m){re.escape(unite)}(?=[)\" ]*$)", "", texte)
    for motif, remplacement in (
        ("[−\u2013]", "-"),
        ("_", "?"),
        (rf"(?m)(?:US|CA)?[$€£][{ESPACES}]?(?=[-\d])|[$€£]$|['’=\"]", ""),
        (rf"(?m)^[{ESPACES}\t]+|[{ESPACES}\t]+(?=\)?$)", ""),
        (r"(?m)^\((.*)\)$|^(\d.*)-$", r"-\1\2"),
    ):
        texte = re.sub(motif, remplacement, texte)
    return texte


def _reel(texte: str) -> float:
    try:
        return float(texte)
    except ValueError:
        return math.nan
