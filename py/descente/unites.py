"""La même droite, quand on remplace x par (x − centre) / echelle."""

from descente.modele import UneOuPlusieurs, Valeurs


def changer_d_unite(m: float, b: float, centre: float, echelle: float) -> tuple[float, float]:
    """Les paramètres de la droite (m, b) dans la nouvelle unité."""
    return m * echelle, b + m * centre


def revenir_a_l_unite(
    m: UneOuPlusieurs, b: UneOuPlusieurs, centre: float, echelle: float
) -> tuple[UneOuPlusieurs, UneOuPlusieurs]:
    """L’inverse : de la nouvelle unité à celle d’origine."""
    pente = m / echelle
    return pente, b - pente * centre


def standardiser(valeurs: Valeurs) -> Valeurs:
    """Les valeurs, moins leur moyenne, divisées par leur écart-type, colonne par colonne."""
    resultat: Valeurs = (valeurs - valeurs.mean(axis=0)) / valeurs.std(axis=0)
    return resultat
