"""Lire les nombres tels qu’on les écrit : 1 234,50 $, 1,234.50, (12), 1,89E+05, 12€50, 200k…

Les motifs de ce fichier s’appliquent à des gabarits : 0 y représente n’importe quel chiffre.
"""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from descente.modele import Valeurs
from descente.tableaux.lecteur.dates import numero_du_mois
from descente.tableaux.lecteur.gabarits import Groupe
from descente.tableaux.lecture import FormatDouteux

ORDINAIRE = re.compile(
    r"""
    (?: =?" | ' )?                          # ce qui protège un nombre dans un tableur
    (?P<parenthese> \( )?                   # un montant négatif, pour un comptable
    (?P<signe> [-+] \ ? )?
    (?: (?P<monnaie> (?:US|CA)? [$€£] ) \ ? (?P<signe_apres_monnaie> - )? )?
    (?P<chiffres> 0{1,3} (?: [ '.,] 000 )+ (?: [.,] 0* )? | 0+ (?: [.,] 0* )? | [.,] 0+ )
    (?: (?: [eE] | D(?=[-+]) ) (?P<signe_exposant> [-+] )? (?P<exposant> 0{1,3} ) )?
    (?P<espace> \ * )
    (?P<unite>
        (?: [^\W\d_] | [$€£%‰°] | /[^\W\d_] ) [^\s0()"*]{0,11} 0?
        (?: \ (?: CA | US | HT | TTC | C | [$€] | d'euros | de\ dollars ) )?
    )?
    (?(parenthese) \) | (?P<moins_final> - )? )
    (?: \ ? (?: \*+ | \( [a-z0]{1,2} \) ) )?  # un appel de note : 12,5 (p)
    "?
    """,
    re.VERBOSE,
)
# L’unité y sert de virgule : 12€50, 1m75, 2kg500.
COUPE = re.compile(r"(?P<signe>-)?(?P<entier>0+) ?(?P<unite>[$€£]|k[mg€$]?|m) ?(?P<suite>0{1,3})")
NOTE = re.compile(r"(?P<chiffres>0+(?:[.,]0+)?) ?/ ?(?P<bareme>0{1,3})")
MILLIERS_OU_DECIMALES = re.compile(r"0{1,3}[.,]000")
SURFACE_OU_VOLUME = ("m2", "m3")

MULTIPLE = re.compile(r"(k|K|Mds?|Mrd|M|G|millions?|milliards?) ?([$€£].*|d'euros|de dollars)?")
PUISSANCES = {"k": 3, "K": 3, "M": 6, "million": 6, "Md": 9, "Mrd": 9, "G": 9, "milliard": 9}
# Seules, ces lettres sont aussi des unités : le kelvin, la mole par litre, le gauss.
AUSSI_DES_UNITES = ("K", "M", "G")
# Dans une même famille, une unité se convertit en une autre par une puissance de dix.
FAMILLES = (
    {"mm": -3, "cm": -2, "dm": -1, "m": 0, "km": 3},
    {"mg": -3, "g": 0, "kg": 3, "t": 6},
    {"mL": -3, "ml": -3, "cL": -2, "cl": -2, "L": 0, "l": 0},
    {"mV": -3, "V": 0, "kV": 3},
    {"µA": -6, "mA": -3, "A": 0},
    {"Ω": 0, "kΩ": 3, "MΩ": 6},
    {"Hz": 0, "kHz": 3, "MHz": 6},
    {"ms": -3, "s": 0},
)
SYNONYMES = {"euro": "€", "euros": "€", "d'euros": "€", "de dollars": "$", "dollars": "$"}
UNITE_CONNUE = re.compile(
    r"""(en\ )? ( [kM]?[$€£] | % | ° ?[CFK]? | CAD | USD | EUR | dollars | euros | milliers
    | [mckµn]?m[²2³3]? | pi[²2] | [mk]?g | [mµ]?s | min | h | [mk]?(V|W|J|N|Pa|Hz|Ω) | mA | hPa
    | m[lL] | mol | rad | ans | jours | [a-zA-Z]{1,3}/[a-zA-Z]{1,3}[²2³3]? )""",
    re.VERBOSE,
)
AUTRE_SIGNE = {",": ".", ".": ","}


class Ecriture(NamedTuple):
    """Comment un groupe de cases écrit ses nombres."""

    groupe: Groupe
    lu: re.Match[str]
    unite: str

    @property
    def chiffres(self) -> str:
        return self.lu.groupdict().get("chiffres", "")


def est_un_nombre(gabarit: str) -> bool:
    lu = ORDINAIRE.fullmatch(gabarit)
    if lu and lu["unite"] and numero_du_mois(lu["unite"]):
        return False  # « 12 mars » n’est pas le nombre 12.
    return bool(lu or COUPE.fullmatch(gabarit) or NOTE.fullmatch(gabarit))


def unite_ecrite(gabarit: str) -> str:
    lu = ORDINAIRE.fullmatch(gabarit)
    return (lu and lu["unite"]) or ""


class Nombres:
    """Les nombres d’une colonne."""

    def __init__(self, nom: str, groupes: list[Groupe], hauteur: int) -> None:
        self.nom, self.hauteur = nom, hauteur
        self.ecritures = [_ecriture(groupe) for groupe in groupes if est_un_nombre(groupe.gabarit)]
        self.preuves = {signe for e in self.ecritures if (signe := _signe_prouve(e))}

    def doute(self, signes_du_fichier: set[str]) -> FormatDouteux | None:
        """Rien ne dit si le signe de 1,250 est décimal, ni dans la colonne ni autour d’elle."""
        douteuse = next((e for e in self.ecritures if _est_douteuse(e)), None)
        if douteuse is None or len(self.preuves) == 1:
            return None
        signe = douteuse.chiffres[-4]
        if not self.preuves and signes_du_fichier == {signe}:
            return None
        exemple = douteuse.groupe.cases[0][slice(*douteuse.lu.span("chiffres"))]
        decimal = exemple.replace(signe, ",").rstrip("0").rstrip(",")
        reponses = {
            AUTRE_SIGNE[signe]: f"{exemple.replace(signe, ' ')} (un nombre entier)",
            signe: f"{decimal} (un nombre décimal)",
        }
        return FormatDouteux(self.nom, exemple, "decimale", reponses)

    def lire(self, decimale: str | None) -> tuple[Valeurs, str]:
        """Les valeurs et leur unité. `decimale` ne sert que si la colonne ne prouve rien."""
        if len(self.preuves) == 1:
            [decimale] = self.preuves
        melange = len({e.unite for e in self.ecritures}) > 1
        multiples = [_multiple(ecriture, melange) for ecriture in self.ecritures]
        unite = self._unite_commune([unite for _, unite in multiples])
        valeurs = np.full(self.hauteur, np.nan)
        for ecriture, (puissance, la_sienne) in zip(self.ecritures, multiples, strict=True):
            conversion = _conversion(la_sienne, unite)
            if conversion is not None:
                valeurs[ecriture.groupe.rangs] = _valeurs(
                    ecriture, decimale, puissance + conversion
                )
        valeurs[np.isinf(valeurs)] = np.nan
        return valeurs, unite

    def _unite_commune(self, unites: list[str]) -> str:
        """La plus fréquente, sauf si elle est à la fois rare et inconnue, comme dans « 3 bis »."""
        comptes: Counter[str] = Counter()
        for ecriture, unite in zip(self.ecritures, unites, strict=True):
            comptes[unite] += len(ecriture.groupe)
        sans_unite = comptes.pop("", 0)
        if not comptes:
            return ""
        [(unite, _)] = comptes.most_common(1)
        return unite if comptes.total() >= sans_unite or UNITE_CONNUE.fullmatch(unite) else ""


def _ecriture(groupe: Groupe) -> Ecriture:
    if lu := NOTE.fullmatch(groupe.gabarit):
        [(bareme, _)] = Counter(groupe.entier(lu.span("bareme")).tolist()).most_common(1)
        return Ecriture(groupe, lu, f"/{bareme}")
    lu = COUPE.fullmatch(groupe.gabarit)
    if lu and not all(case.endswith(SURFACE_OU_VOLUME) for case in groupe.cases):
        return Ecriture(groupe, lu, lu["unite"])
    ordinaire = ORDINAIRE.fullmatch(groupe.gabarit)
    assert ordinaire
    unite = groupe.cases[0][slice(*ordinaire.span("unite"))].replace("’", "'")
    unite = " ".join(unite.split())
    if ordinaire["monnaie"] and (not unite or unite in PUISSANCES):
        unite += ordinaire["monnaie"][-1]
    return Ecriture(groupe, ordinaire, SYNONYMES.get(unite, unite))


def _est_douteuse(ecriture: Ecriture) -> bool:
    return bool(MILLIERS_OU_DECIMALES.fullmatch(ecriture.chiffres)) and not _signe_prouve(ecriture)


def _signe_prouve(ecriture: Ecriture) -> str | None:
    """Le signe décimal, quand cette écriture ne peut se comprendre qu’avec lui."""
    chiffres = ecriture.chiffres
    signes = re.findall("[.,]", chiffres)
    if not signes or chiffres[-1] != "0":
        return None
    if signes.count(signes[-1]) > 1:  # 1.234.567 : ce signe sépare les milliers.
        return AUTRE_SIGNE[signes[-1]]
    if not MILLIERS_OU_DECIMALES.fullmatch(chiffres) or ecriture.lu.groupdict().get("exposant"):
        return str(signes[-1])
    debut = ecriture.lu.start("chiffres")
    commence_par_zero = ecriture.groupe.entier((debut, debut + 1)) == 0  # 0,250
    return str(signes[-1]) if commence_par_zero.any() else None


def _multiple(ecriture: Ecriture, melange: bool) -> tuple[int, str]:
    """Sépare « k€ » en une puissance de dix et une unité."""
    lu = MULTIPLE.fullmatch(ecriture.unite)
    if not lu:
        return 0, ecriture.unite
    if ecriture.unite in AUSSI_DES_UNITES and (ecriture.lu["espace"] or not melange):
        return 0, ecriture.unite
    return PUISSANCES[lu[1].removesuffix("s")], SYNONYMES.get(lu[2], lu[2] or "")


def _conversion(unite: str, commune: str) -> int | None:
    """La puissance de dix qui mène à l’unité de la colonne, s’il y en a une."""
    au_singulier = {mot.rstrip("sx") if len(mot) > 2 else mot for mot in (unite, commune)}
    if not unite or len(au_singulier) == 1:
        return 0
    for famille in FAMILLES:
        if unite in famille and commune in famille:
            return famille[unite] - famille[commune]
    return None


def _valeurs(ecriture: Ecriture, decimale: str | None, puissance: int) -> Valeurs:
    groupe, lu, _ = ecriture
    if lu.re is COUPE:
        entier, suite = lu.span("entier"), lu.span("suite")
        return groupe.nombre(lu["signe"] or "", entier, ".", suite, f"e{puissance}")

    debut, fin = lu.span("chiffres")
    signe = decimale if _est_douteuse(ecriture) else _signe_prouve(ecriture)
    virgule = (
        debut + ecriture.chiffres.rfind(signe) if signe and signe in ecriture.chiffres else fin
    )
    chiffres = (debut, virgule), ".", (virgule, fin)
    if lu.re is NOTE:
        meme_bareme = groupe.entier(lu.span("bareme")) == int(ecriture.unite[1:])
        return np.where(meme_bareme, groupe.nombre(*chiffres), np.nan)

    signes = (
        lu[nom] or "" for nom in ("parenthese", "signe", "signe_apres_monnaie", "moins_final")
    )
    moins = "-" if re.search("[-(]", "".join(signes)) else ""
    if lu["exposant"]:
        exposant = "e" + (lu["signe_exposant"] or ""), lu.span("exposant")
        return groupe.nombre(moins, *chiffres, *exposant) * 10.0**puissance
    return groupe.nombre(moins, *chiffres, f"e{puissance}")
