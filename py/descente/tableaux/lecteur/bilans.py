"""Reconnaître une ligne qui résume les autres : il faut que son libellé et ses nombres le disent.

« Somme » est aussi un département, et « Moyenne » une catégorie de voitures.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from descente.modele import Valeurs


class Bilan(NamedTuple):
    nom: str
    libelle: str
    calculs: tuple[Callable[[Valeurs], float], ...]


def _mediane(valeurs: Valeurs) -> float:
    triees = np.sort(valeurs)
    return float(triees[(len(triees) - 1) // 2] + triees[len(triees) // 2]) / 2


def _variance_corrigee(valeurs: Valeurs) -> float:
    return float(valeurs.var()) * len(valeurs) / max(1, len(valeurs) - 1)


# Dans un total, une colonne de taux contient plutôt une moyenne.
TOTAL = Bilan(
    "total",
    r"((sous|sub|grand)[- ]?)?tota(l|ux|ls)|ensemble|tou(s|tes)|all|france|métropole|monde|world",
    (np.sum, np.mean),
)
BILANS = (
    TOTAL,
    Bilan("somme", r"sommes?|sum|cumul|Σ|∑", (np.sum,)),
    Bilan("moyenne", r"moy(ennes?)?|mean|average|avg", (np.mean,)),
    Bilan("médiane", r"m[ée]diane?", (_mediane,)),
    Bilan(
        "écart-type",
        r"[ée]carts?[- .]?types?|std|stdev|sd|standard deviation|sigma|\u03c3",
        (np.std, lambda valeurs: _variance_corrigee(valeurs) ** 0.5),
    ),
    Bilan("variance", r"variance|var", (np.var, _variance_corrigee)),
    Bilan("minimum", r"min(i|imum)?", (np.min,)),
    Bilan("maximum", r"max(i|imum)?", (np.max,)),
    Bilan("étendue", r"[ée]tendue|range", (np.ptp,)),
    Bilan("effectif", r"effectif|nombre|count|nb", (len,)),
)
LIBELLE = re.compile(
    r"\W*(?:" + "|".join(f"(?P<b{rang}>{b.libelle})" for rang, b in enumerate(BILANS)) + r")(?!\w)",
    re.IGNORECASE,
)
# Les bilans de tout un tableau se trouvent parmi ses premiers ou ses derniers libellés.
AUX_EXTREMITES = 12


def est_un_libelle_de_bilan(case: str) -> bool:
    return bool(LIBELLE.match(case))


def bilan_annonce(case: str) -> Bilan | None:
    lu = LIBELLE.match(case)
    return BILANS[int(str(lu.lastgroup)[1:])] if lu else None


def confirmer(nombres: Valeurs, annonces: Mapping[int, Bilan]) -> dict[int, Bilan]:
    """Parmi les lignes dont le libellé annonce un bilan, celles dont les nombres en sont un.

    `nombres` a une rangée par ligne, avec NaN pour ce qui manque.
    """
    rangs = sorted(annonces)
    confirmes = _sous_totaux(nombres, annonces)
    ordinaires: np.ndarray = ~np.asarray(np.isnan(nombres).all(axis=1))
    ordinaires[list(confirmes)] = False
    sans_annonce = ordinaires.copy()
    sans_annonce[rangs] = False
    for rang in sorted({*rangs[:2], *rangs[-AUX_EXTREMITES:]} - confirmes.keys()):
        en_tete, en_pied = not sans_annonce[:rang].any(), not sans_annonce[rang:].any()
        cotes = (
            [slice(rang), slice(rang + 1, None)] if en_tete and rang in rangs[:2] else [slice(rang)]
        )
        for cote, resumees in itertools.product(cotes, (ordinaires, sans_annonce)):
            autres = nombres[cote][resumees[cote]]
            if len(autres) >= 2 and _resume(
                nombres[rang], autres, annonces[rang], en_tete or en_pied
            ):
                confirmes[rang], ordinaires[rang] = annonces[rang], False
                break
    return confirmes


def _sous_totaux(nombres: Valeurs, annonces: Mapping[int, Bilan]) -> dict[int, Bilan]:
    """Un libellé qui revient, et qui résume presque chaque fois les lignes qui le précèdent."""
    sections: dict[Bilan, dict[int, slice]] = defaultdict(dict)
    debut, section = 0, slice(0)
    for rang in sorted(annonces):
        if rang > debut:
            section = slice(debut, rang)
        sections[annonces[rang]][rang] = section
        debut = rang + 1

    confirmes: dict[int, Bilan] = {}
    for bilan, siennes in sections.items():
        justes = []
        for essais, (rang, section) in enumerate(siennes.items(), 1):
            if _resume(nombres[rang], nombres[section], bilan, bilan is TOTAL):
                justes.append(rang)
            if essais >= 20 and 2 * len(justes) < essais:
                break
        if len(justes) >= 2 and 2 * len(justes) >= len(siennes):
            confirmes |= dict.fromkeys(justes, bilan)
    return confirmes


def _resume(ligne: Valeurs, autres: Valeurs, bilan: Bilan, a_sa_place: bool) -> bool:
    """Au bord du tableau, un bilan peut avoir des cases d’un autre genre, comme une année."""
    accords = [
        any(_est_le_resultat(valeur, calcul, presentes) for calcul in bilan.calculs)
        for valeur, colonne in zip(ligne.tolist(), autres.T, strict=True)
        if not np.isnan(valeur) and len(presentes := colonne[~np.isnan(colonne)])
    ]
    if not a_sa_place:
        return all(accords) and any(accords)
    if bilan is TOTAL:
        return 2 * sum(accords) >= len(accords) > 0
    return 2 * sum(accords) > len(accords)


def _est_le_resultat(ecrit: float, calcul: Callable[[Valeurs], float], valeurs: Valeurs) -> bool:
    """À un demi-dernier chiffre près. Une somme cumule en plus les arrondis de ses lignes."""
    exact = calcul(valeurs)
    decimales = len(np.format_float_positional(ecrit).partition(".")[2])
    marge = abs(exact) * (1e-3 if calcul is np.sum else 1e-9)
    return bool(abs(ecrit - exact) <= max(0.6 * 10.0**-decimales, marge))


def finit_par_sa_somme(colonne: Valeurs) -> bool:
    """Sans libellé, ce peut être un hasard : 1, 2, 3, puis 6."""
    return bool(colonne[-1]) and _est_le_resultat(colonne[-1], np.sum, np.nan_to_num(colonne[:-1]))
