"""Proposer les lignes à laisser de côté. Chaque règle donne des rangs du corps, et une raison."""

import numpy as np

from descente.modele import Valeurs
from descente.tableaux.lecteur import bilans
from descente.tableaux.lecteur.cases import est_un_commentaire, est_un_mot, valeurs
from descente.tableaux.lecteur.corps import A_COTE, Corps
from descente.tableaux.lecteur.grille import Grille

SANS_NOMBRE = "aucun nombre"
TROP_LONGUE = "plus de cases que l’en-tête"
AUTRE_TABLEAU = "autre tableau"


def hors_du_corps(grille: Grille, en_tete: int | None, fin: int) -> dict[int, str]:
    """Par rang dans la grille. Au-dessus de l’en-tête, une ligne sans données est un titre."""
    au_dessus = [rang for rang in range(en_tete or 0) if len(valeurs(grille.ligne(rang))) >= 2]
    return dict.fromkeys(au_dessus, "au-dessus de l’en-tête") | dict.fromkeys(
        range(fin, len(grille)), AUTRE_TABLEAU
    )


def proposer(corps: Corps, en_tete: int | None) -> tuple[dict[int, str], dict[int, str]]:
    """Les lignes à écarter, puis celles qui sont gardées mais suspectes, par rang du corps."""
    if not corps.colonnes:
        return {}, {}
    ecartees: dict[int, str] = {}
    for rangs, raison in (
        (_trop_courtes(corps), "moins de cases que les autres lignes"),
        (_trop_longues(corps), TROP_LONGUE),
        (_sans_nombre(corps), SANS_NOMBRE),
        (_avant_les_dates(corps), "description des séries"),
        (_en_tetes_repetes(corps, en_tete), "en-tête répété"),
        (_commentaires(corps), "commentaire"),
    ):
        ecartees |= dict.fromkeys(rangs.tolist(), raison)

    # Les dates ne s’additionnent pas.
    colonnes = [colonne.valeurs for colonne in corps.colonnes if colonne.dates is None]
    annonces = {rang: bilan for rang, bilan in _annonces(corps).items() if rang not in ecartees}
    with np.errstate(all="ignore"):
        if annonces and colonnes:
            nombres = np.column_stack(colonnes)
            nombres[list(ecartees)] = np.nan
            for rang, bilan in bilans.confirmer(nombres, annonces).items():
                ecartees[rang] = f"{bilan.nom} d’autres lignes"
        gardees = np.delete(np.arange(len(corps.rangs)), list(ecartees))
        return ecartees, _suspectes(colonnes, gardees, annonces)


def _sans_nombre(corps: Corps) -> np.ndarray:
    vides = np.ones(len(corps.rangs), bool)
    for colonne in corps.colonnes:
        vides &= np.isnan(colonne.valeurs)
    return np.flatnonzero(vides)


def _avant_les_dates(corps: Corps) -> np.ndarray:
    """Sous son en-tête, l’Insee donne l’identifiant de chaque série, qui est un nombre."""
    premiere = corps.colonnes[0]
    if premiere.rang > 0 or (premiere.dates is None and not _sont_des_annees(premiere.valeurs)):
        return np.arange(0)
    libelles = corps.grille.textes(corps.rangs[: np.isnan(premiere.valeurs).argmin()], 0)
    return np.flatnonzero([est_un_mot(c) and not bilans.bilan_annonce(c) for c in libelles])


def _sont_des_annees(nombres: Valeurs) -> bool:
    return bool(((nombres >= 1800) & (nombres < 2100) | np.isnan(nombres)).all())


def _trop_courtes(corps: Corps) -> np.ndarray:
    """Entre des espaces, une case vide ne se voit pas, et décale les suivantes."""
    if corps.grille.separateur != " ":
        return np.arange(0)
    return np.flatnonzero(corps.grille.largeurs[corps.rangs] <= corps.colonnes[-1].rang)


def _trop_longues(corps: Corps) -> np.ndarray:
    """Une virgule ou une espace de trop, dans un nombre ou un nom, décale les cases suivantes."""
    separateur = corps.grille.separateur
    if separateur != " " and not (separateur == "," and any(corps.noms.ecrits)):
        return np.arange(0)
    longues = corps.grille.remplies[corps.rangs, corps.noms.largeur :].any(axis=1)
    return np.flatnonzero(longues)


def _en_tetes_repetes(corps: Corps, en_tete: int | None) -> np.ndarray:
    if en_tete is None:
        return np.arange(0)
    grille, pareilles = corps.grille, corps.rangs
    for colonne in range(grille.cases.shape[1]):
        pareilles = pareilles[grille.colonne(colonne, pareilles) == grille.cases[en_tete, colonne]]
    if grille.nombres is not None:
        ecarts = np.nan_to_num(grille.nombres[pareilles] - grille.nombres[en_tete])
        pareilles = pareilles[~ecarts.any(axis=1)]
    return np.searchsorted(corps.rangs, pareilles)


def _commentaires(corps: Corps) -> np.ndarray:
    """Si la plupart des lignes commencent par #, ce signe fait partie de leurs données."""
    premieres = corps.grille.colonne(0, corps.rangs)
    marquees = np.flatnonzero((premieres >= "#") & (premieres < "0"))
    vraies = [est_un_commentaire([case]) for case in premieres[marquees].tolist()]
    commentaires: np.ndarray = marquees[np.array(vraies, bool)]
    return commentaires if len(commentaires) < len(corps.rangs) - 1 else np.arange(0)


def _annonces(corps: Corps) -> dict[int, bilans.Bilan]:
    """Le bilan qu’annonce un mot de la ligne. Un calcul posé à côté du tableau ne compte pas."""
    annonces: dict[int, bilans.Bilan] = {}
    for colonne in reversed(range(len(corps.noms.ecrits))):
        if corps.ecartees.get(colonne) == A_COTE:
            continue
        rangs = np.flatnonzero(corps.grille.alphabetiques[corps.rangs, colonne])
        mots = corps.grille.colonne(colonne, corps.rangs[rangs]).tolist()
        libelles = {mot: bilan for mot in set(mots) if (bilan := bilans.bilan_annonce(mot))}
        if libelles:
            paires = zip(rangs.tolist(), mots, strict=True)
            annonces |= {rang: libelles[mot] for rang, mot in paires if mot in libelles}
    return annonces


def _suspectes(
    colonnes: list[Valeurs], gardees: np.ndarray, annonces: dict[int, bilans.Bilan]
) -> dict[int, str]:
    """À un bout du tableau, une ligne dont seul le libellé, ou seuls les nombres, font un bilan."""
    if not len(gardees):
        return {}
    suspectes = {}
    restantes = [annonces[rang] for rang in annonces.keys() & set(gardees.tolist())]
    for rang in gardees[[0, -1]].tolist():
        if rang in annonces and restantes.count(annonces[rang]) == 1:
            suspectes[rang] = "son libellé annonce un bilan, mais ses nombres ne le confirment pas"
    sommes = (bilans.finit_par_sa_somme(colonne[gardees]) for colonne in colonnes)
    if len(gardees) > 3 and len(colonnes) > 1 and all(sommes):
        suspectes[int(gardees[-1])] = "ses nombres sont les sommes des précédents"
    return suspectes
