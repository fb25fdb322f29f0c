"""La meilleure droite, obtenue par une formule : elle sert à juger la descente."""

from descente.coulisses.controles import exiger_des_x_distincts
from descente.modele import UneOuPlusieurs, Valeurs


def centrer(valeurs: Valeurs) -> Valeurs:
    """Les valeurs moins leur moyenne."""
    centrees: Valeurs = valeurs - valeurs.mean()
    # Avec de très grands nombres, la moyenne est arrondie : on retire ce qu’il en reste.
    centrees -= centrees.mean()
    return centrees


def moindres_carres(x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """Les paramètres (m, b) de la droite dont l’erreur est la plus petite."""
    exiger_des_x_distincts(x)
    dx, dy = centrer(x), centrer(y)
    m = (dx * dy).sum() / (dx**2).sum()
    b = y.mean() - m * x.mean()
    return float(m), float(b)


def eloignement(m: UneOuPlusieurs, b: UneOuPlusieurs, x: Valeurs, y: Valeurs) -> UneOuPlusieurs:
    """Le plus grand désaccord, parmi les x, entre la droite (m, b) et la meilleure droite."""
    meilleur_m, meilleur_b = moindres_carres(x, y)
    milieu, demi_largeur = float(x.max() + x.min()) / 2, float(x.max() - x.min()) / 2
    au_milieu = (m - meilleur_m) * milieu + (b - meilleur_b)
    return abs(au_milieu) + abs(m - meilleur_m) * demi_largeur
