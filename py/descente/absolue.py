"""Une autre erreur pour la même droite : les écarts sans leur signe, et non leurs carrés."""

import numpy as np

from descente.coulisses.controles import exiger_des_x_distincts
from descente.entrainement import Parametres, marcher
from descente.modele import Valeurs, predire
from descente.unites import revenir_a_l_unite, standardiser


def erreur(m: float, b: float, x: Valeurs, y: Valeurs) -> float:
    """La moyenne des valeurs absolues des écarts."""
    return float(abs(y - predire(m, b, x)).mean())


def gradient(m: float, b: float, x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """Seul compte le côté où se trouve chaque point : proche ou lointain, il tire aussi fort."""
    signes = np.sign(y - predire(m, b, x))
    return -float(x @ signes) / len(x), -float(signes.sum()) / len(x)


def ajuster(x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """Les paramètres (m, b) auxquels mène la descente, tout près du fond.

    Ce fond est pointu : le sol y reste incliné, et les pas ne raccourcissent pas tout seuls.
    On réduit donc le taux peu à peu.
    """
    exiger_des_x_distincts(x)
    z, taux = standardiser(x), float(y.std())
    droite: Parametres = 0.0, float(y.mean())
    for _ in range(24):
        *_, droite = marcher(lambda m, b: gradient(m, b, z, y), droite, taux, pas=15)
        taux *= 0.7
    m, b = revenir_a_l_unite(droite[0], droite[1], x.mean(), x.std())
    return float(m), float(b)
