"""Les formes et les étendues dont les graphiques ont besoin."""

import numpy as np

from descente.dessin.figure import Intervalle
from descente.modele import Valeurs, erreur
from descente.solution import moindres_carres


def etendue(valeurs: Valeurs, marge: float) -> Intervalle:
    """Du minimum au maximum, avec de chaque côté `marge` fois cette longueur."""
    longueur = max(np.ptp(valeurs), 1e-9 * abs(valeurs[0])) if np.ptp(valeurs) else abs(valeurs[0])
    supplement = marge * (longueur or 1)
    return float(valeurs.min() - supplement), float(valeurs.max() + supplement)


def courbes_de_niveau(x: Valeurs, y: Valeurs, hausses: Valeurs) -> Valeurs:
    """Les (m, b) où l’erreur dépasse son minimum de chaque hausse. Forme : (hausse, 2, point).

    L’erreur augmente de var(x) dm² + (moyenne(x) dm + db)² : chaque courbe est une ellipse.
    """
    m, b = moindres_carres(x, y)
    angles = np.linspace(0, 2 * np.pi, 73)
    rayons = np.sqrt(hausses)[:, None]
    dm = rayons * np.cos(angles) / x.std()
    db = rayons * np.sin(angles) - x.mean() * dm
    return np.stack([m + dm, b + db], axis=1)


def paliers(x: Valeurs, y: Valeurs, axe_m: Intervalle, axe_b: Intervalle, nombre: int) -> Valeurs:
    """Des hausses qui couvrent une carte, de la plus forte à la plus faible, serrées au fond."""
    sommet = max(erreur(m, b, x, y) for m in axe_m for b in axe_b)
    parts = np.linspace(1, 0, nombre, endpoint=False)
    hausses: Valeurs = max(0, sommet - erreur(*moindres_carres(x, y), x, y)) * parts**3.5
    return hausses
