"""Trouver, sous les titres et le préambule, l’en-tête d’un tableau et sa ligne d’unités."""

import itertools
import re
from collections.abc import Sequence

from descente.tableaux.grilles import Grille
from descente.tableaux.nombres import est_manquant, est_un_nombre

UNITE = re.compile(
    r"[(\[].*[)\]]|(en )?(k?[$€£]|%|[ck]?m[²2]?|pi[²2]|k?g|°C|CAD|USD|EUR|dollars|euros)"
)
# Un préambule peut contenir des nombres, mais il est court.
PREAMBULE = 20


def en_tete(grille: Grille) -> tuple[int, list[str], list[str]]:
    """Le rang de la première ligne de données, puis les noms et les unités des colonnes."""
    remplies = (i for i, ligne in enumerate(grille) if any(textes(ligne)))
    nombres = {i: sum(map(est_un_nombre, grille[i])) for i in itertools.islice(remplies, 300)}
    assez = min(2, max(nombres.values(), default=0))
    pleines = [i for i in nombres if nombres[i] >= assez > 0]
    if not pleines:
        return len(grille), [], []
    titre = next((i for i in nombres if not nombres[i] and mots(grille[i]) >= 2), PREAMBULE)
    premiere = next((i for i in pleines if i > titre < PREAMBULE), pleines[0])
    rangs = [rang for rang, case in enumerate(grille[premiere]) if est_un_nombre(case)]
    annees = [_sont_des_annees(ligne, rangs) for ligne in grille[premiere : premiere + 2]]
    if annees == [True, False] and titre > premiere:
        return premiere + 1, textes(grille[premiere]), []

    avant = [i for i in nombres if i < premiere and not _chiffree(grille[i], rangs)]
    # Un en-tête a plusieurs mots, là où un titre n’en a qu’un.
    candidats = [i for i in avant if mots(grille[i]) >= assez]
    if not candidats:
        # « Prix », puis « 82,5 » : une seule colonne, que la virgule a coupée en deux.
        coupee = all(re.fullmatch(r"-?\d+", str(case)) for case in grille[premiere])
        if coupee and premiere - 1 in avant and len(grille[premiere - 1]) == 1:
            return premiere, textes(grille[premiere - 1]), []
        return max(avant, default=-1) + 1, [], []
    lignes = [*candidats[-2:], *(i for i in avant if i > candidats[-1])]
    for noms, unites in itertools.pairwise(lignes):
        if any(UNITE.fullmatch(texte) for texte in textes(grille[unites])):
            return unites + 1, textes(grille[noms]), textes(grille[unites])
    return candidats[-1] + 1, textes(grille[candidats[-1]]), []


def _chiffree(ligne: Sequence[object], rangs: list[int]) -> bool:
    return any(est_un_nombre(ligne[rang]) for rang in rangs if rang < len(ligne))


def _sont_des_annees(ligne: Sequence[object], rangs: list[int]) -> bool:
    annees = [texte for rang, texte in enumerate(textes(ligne)) if rang in rangs]
    return annees == sorted(set(annees)) and all(re.fullmatch(r"(19|20)\d\d", a) for a in annees)


def mots(ligne: Sequence[object]) -> int:
    return sum(not est_un_nombre(case) and not est_manquant(case) for case in ligne)


def textes(ligne: Sequence[object]) -> list[str]:
    ecrits = (f"{case:g}" if isinstance(case, float) else str(case) for case in ligne)
    return [" ".join(texte.split()) for texte in ecrits]
