"""Une onde dont on cherche la fréquence f : un seul paramètre, mais plusieurs vallées."""

import numpy as np

from descente.modele import Valeurs


def predire(f: float, x: Valeurs) -> Valeurs:
    """Une onde qui fait f allers-retours quand x va de 0 à 1."""
    predictions: Valeurs = np.sin(2 * np.pi * f * x)
    return predictions


def erreur(f: float, x: Valeurs, y: Valeurs) -> float:
    """La moyenne des carrés des écarts."""
    return float(((y - predire(f, x)) ** 2).mean())


def gradient(f: float, x: Valeurs, y: Valeurs) -> tuple[float]:
    """À quelle vitesse l’erreur monte quand f augmente."""
    effet = 2 * np.pi * x * np.cos(2 * np.pi * f * x)
    return (-2 * float((y - predire(f, x)) @ effet) / len(x),)
