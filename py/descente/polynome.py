"""Un polynôme : plus son degré est élevé, plus il a de paramètres, et plus il peut onduler."""

import numpy as np

from descente.modele import Valeurs


def predire(parametres: Valeurs, x: Valeurs) -> Valeurs:
    """Le premier paramètre, plus le deuxième fois x, plus le troisième fois x², etc."""
    predictions: Valeurs = np.vander(x, len(parametres), increasing=True) @ parametres
    return predictions


def erreur(parametres: Valeurs, x: Valeurs, y: Valeurs) -> float:
    """La moyenne des carrés des écarts."""
    return float(((y - predire(parametres, x)) ** 2).mean())


def ajuster(x: Valeurs, y: Valeurs, degre: int) -> Valeurs:
    """Les degre + 1 paramètres dont l’erreur est la plus petite, pour des x entre −1 et 1.

    Le paysage est un ravin si étroit qu’on va au fond par une formule, plutôt que pas à pas.
    """
    return np.linalg.lstsq(np.vander(x, degre + 1, increasing=True), y)[0].astype(float)
