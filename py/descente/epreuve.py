"""Mettre un modèle à l’épreuve sur des lignes qu’il n’a pas vues, à côté d’un rival."""

import numpy as np

from descente.modele import Valeurs


def reservees(lignes: int) -> np.ndarray:
    """Un cinquième des lignes, bien dispersées et toujours les mêmes : vrai pour celles-là."""
    choisies: np.ndarray = (np.arange(1, lignes + 1) * (5**0.5 - 1) / 2) % 1 < 0.2
    return choisies


def voisins(x: Valeurs, y: Valeurs, nouveaux_x: Valeurs, k: int) -> Valeurs:
    """Pour chaque nouvel x, la moyenne des y de ses k plus proches voisins."""
    ordre = np.argsort(x, kind="stable")
    x, y = x[ordre], y[ordre]
    # Une fois triés, les k voisins se suivent. Leur groupe avance d’un rang chaque fois que
    # l’on dépasse le milieu entre celui qui en sort et celui qui y entre.
    premier = np.searchsorted((x[:-k] + x[k:]) / 2, nouveaux_x)
    moyennes: Valeurs = y[premier[:, None] + np.arange(k)].mean(axis=1)
    return moyennes
