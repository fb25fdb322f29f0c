"""Lire un tableau tel qu’un tableur l’a enregistré : titres, unités, trous et totaux compris."""

import itertools
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from descente.modele import Valeurs
from descente.tableaux.en_tetes import en_tete, mots, textes
from descente.tableaux.grilles import PLUS_DE_LIGNES, TROP_DE_LIGNES, Grille, grilles
from descente.tableaux.nombres import Colonne, echantillon, est_manquant, est_un_nombre

BILAN = re.compile(
    r"(?im)^\W*((sous|grand)[- ]?)?(totaux|total|somme|moyenne|médiane|sum|average)\b"
)


class Colonnes(dict[str, Valeurs]):
    """Les colonnes de nombres, par nom, et ce qui n’a pas pu y entrer."""

    def __init__(self, colonnes: Mapping[str, Valeurs]) -> None:
        super().__init__(colonnes)
        self.unites: dict[str, str] = {}
        # Le numéro, dans le fichier, de chaque rangée.
        self.lignes = np.arange(len(next(iter(colonnes.values())))) + 2
        # Par colonne, le contenu de chaque case devenue NaN, selon son numéro de ligne.
        self.illisibles: dict[str, dict[int, str]] = {}
        # Pourquoi chacune de ces lignes est absente des colonnes.
        self.ecartees: dict[int, str] = {}


def lire_tableau(chemin: str | os.PathLike[str], decimale: str | None = None) -> Colonnes:
    """Les colonnes de nombres d’un fichier CSV, TSV ou xlsx, par nom.

    Une case vide ou illisible vaut NaN; `.illisibles` et `.ecartees` disent où et pourquoi.
    Si des nombres comme 1,250 se lisent de deux façons, `decimale` tranche : "," ou ".".
    """
    if decimale not in (None, ",", "."):
        raise ValueError('decimale doit valoir "," ou ".".')
    refus = []
    for grille, separateur in grilles(Path(chemin)):
        try:
            return _lire(grille, separateur, decimale)
        except _SansTableau as raison:
            refus.append(str(raison))
    raise ValueError(refus[0] if refus else "Ce classeur est vide.")


class _SansTableau(Exception):  # noqa: N818
    """Une autre feuille du classeur en contient peut-être un."""


def _lire(grille: Grille, separateur: str, decimale: str | None) -> Colonnes:
    debut, noms, unites = en_tete(grille)
    corps = grille[debut:]
    if max(map(len, corps), default=0) * len(corps) > 40_000_000:
        raise ValueError("Une ligne de ce fichier a beaucoup plus de cases que les autres.")
    cases = list(itertools.zip_longest(*corps, fillvalue=""))
    en_trop = cases[len(noms) :] if separateur in (",", " ") and noms else []
    debordent = {i for colonne in en_trop for i, case in enumerate(colonne) if case}
    if 2 * len(debordent) >= len(corps) > 0:
        raise ValueError(
            f"Les lignes ont plus de cases que l’en-tête (ligne {debut}) : « {separateur} » "
            "sert sans doute aussi dans les nombres. Séparez les colonnes par des points-virgules."
        )
    rangs = [rang for rang in range(len(cases) - len(en_trop)) if _est_numerique(cases[rang])]
    libelles = _distincts(
        noms[r] if r < len(noms) and noms[r] else f"Colonne {r + 1}" for r in rangs
    )
    if len(rangs) < 2:
        trouve = f"n’en a qu’une, « {libelles[0]} »" if rangs else "n’en a aucune"
        raise _SansTableau(f"Il faut au moins deux colonnes de nombres, et ce fichier {trouve}.")
    colonnes = [Colonne(nom, cases[rang]) for nom, rang in zip(libelles, rangs, strict=True)]
    signes = {signe for colonne in colonnes for signe in colonne.signes}
    # Là où la virgule sépare les cases, le point est le signe décimal, sauf preuve du contraire.
    signes = signes or ({"."} if separateur == "," else set())
    valeurs = np.array([colonne.valeurs(decimale, signes) for colonne in colonnes])

    gardees = ~np.isnan(valeurs).all(axis=0)
    ecartees = _sans_nombre(corps, np.flatnonzero(~gardees).tolist(), gardees, rangs, noms, debut)
    for rang, colonne in enumerate(cases):
        if rang not in rangs or np.isnan(valeurs[rangs.index(rang)]).any():
            ecartees |= dict.fromkeys(_bilans(colonne), "total ou moyenne")
    ecartees |= dict.fromkeys(debordent, "plus de cases que l’en-tête")
    gardees[list(ecartees)] = False
    if np.count_nonzero(gardees) > PLUS_DE_LIGNES:
        raise ValueError(TROP_DE_LIGNES)

    tableau = Colonnes(dict(zip(libelles, valeurs[:, gardees], strict=True)))
    tableau.lignes = np.flatnonzero(gardees) + debut + 1
    tableau.ecartees = {debut + 1 + i: raison for i, raison in sorted(ecartees.items())}
    tableau.unites = {
        colonne.nom: (unites[rang] if rang < len(unites) else "").strip("()[]") or colonne.unite
        for colonne, rang in zip(colonnes, rangs, strict=True)
    }
    tableau.illisibles = {
        colonne.nom: {
            debut + 1 + i: str(colonne.cases[i]).strip()
            for i in np.flatnonzero(np.isnan(lues) & gardees).tolist()
        }
        for colonne, lues in zip(colonnes, valeurs, strict=True)
    }
    return tableau


def _sans_nombre(
    corps: Grille,
    vides: list[int],
    gardees: np.ndarray,
    rangs: list[int],
    noms: list[str],
    debut: int,
) -> dict[int, str]:
    """Les lignes qui n’ont aucun nombre mais ne sont pas blanches."""
    ecartees, fin = {}, np.flatnonzero(gardees).max(initial=0)
    for i in vides:
        if not any(corps[i]) or not any(ligne := textes(corps[i])):
            continue
        titres = mots([ligne[rang] for rang in rangs if rang < len(ligne)])
        if (
            0 < i < fin
            and titres >= 2
            and ligne != noms
            and not mots(corps[i - 1]) + gardees[i - 1]
        ):
            raise ValueError(
                f"Un deuxième tableau semble commencer à la ligne {debut + 1 + i}. "
                "N’en gardez qu’un par fichier."
            )
        ecartees[i] = "aucun nombre"
    return ecartees


def _bilans(colonne: Sequence[object]) -> list[int]:
    """Les rangs des cases comme « Total ». « Moyenne », un mot courant, ne compte qu’à la fin."""
    bilans = {
        case
        for case in set(colonne)
        if isinstance(case, str) and len(case) < 40 and BILAN.match(case)
    }
    rangs = [i for i, case in enumerate(colonne) if case in bilans] if bilans else []
    return [
        i
        for i in rangs
        if not str(colonne[i]).lower().startswith("moyenne") or i > len(colonne) - 5
    ]


def _est_numerique(colonne: Sequence[object]) -> bool:
    remplies = [case for case in colonne if case != ""]
    presentes = [case for case in echantillon(remplies) if not est_manquant(case)]
    return 2 * sum(map(est_un_nombre, presentes)) >= len(presentes) > 0


def _distincts(noms: Iterable[str]) -> list[str]:
    resultat: dict[str, None] = {}
    for nom in noms:
        variantes = itertools.chain([nom], (f"{nom} ({rang})" for rang in itertools.count(2)))
        resultat[next(variante for variante in variantes if variante not in resultat)] = None
    return list(resultat)
