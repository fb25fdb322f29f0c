"""La régression logistique : y vaut 0 ou 1, et le modèle répond par une probabilité."""

import numpy as np

from descente import multiple
from descente.modele import Valeurs


def probabilite(pentes: Valeurs, b: float, x: Valeurs) -> Valeurs:
    """La probabilité que y vaille 1. Une courbe en S ramène la prédiction entre 0 et 1."""
    resultat: Valeurs = (1 + np.tanh(multiple.predire(pentes, b, x) / 2)) / 2
    return resultat


def erreur(pentes: Valeurs, b: float, x: Valeurs, y: Valeurs) -> float:
    """La moyenne de −log(probabilité donnée à la bonne réponse)."""
    score = multiple.predire(pentes, b, x)
    return float((np.logaddexp(0, score) - y * score).mean())


def gradient(pentes: Valeurs, b: float, x: Valeurs, y: Valeurs) -> tuple[Valeurs, float]:
    """Au facteur 2 près, c’est encore celui de la droite."""
    ecarts = y - probabilite(pentes, b, x)
    return -(ecarts @ x) / len(y), -float(ecarts.mean())
