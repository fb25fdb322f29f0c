"""Le modèle (une droite), son erreur et le gradient de cette erreur."""

from typing import TypeAlias, TypeVar

import numpy as np

Valeurs: TypeAlias = np.ndarray[tuple[int, ...], np.dtype[np.float64]]
UneOuPlusieurs = TypeVar("UneOuPlusieurs", float, Valeurs)


def predire(m: float, b: float, x: UneOuPlusieurs) -> UneOuPlusieurs:
    """Ce que prédit, pour x, la droite de pente m et d’ordonnée à l’origine b."""
    return m * x + b


def erreur(m: float, b: float, x: Valeurs, y: Valeurs) -> float:
    """La moyenne des carrés des écarts entre les vrais y et les prédictions."""
    ecarts = y - predire(m, b, x)
    return float((ecarts**2).sum()) / len(x)


def gradient(m: float, b: float, x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """(dm, db) : à quelle vitesse l’erreur monte quand m augmente, et quand b augmente."""
    ecarts = y - predire(m, b, x)
    dm = -2 * float((x * ecarts).sum()) / len(x)
    db = -2 * float(ecarts.sum()) / len(x)
    return dm, db
