"""Le même modèle que la droite, avec une pente par colonne de x."""

from descente.modele import Valeurs


def predire(pentes: Valeurs, b: float, x: Valeurs) -> Valeurs:
    """Chaque colonne de x fois sa pente, le tout additionné, plus b."""
    predictions: Valeurs = x @ pentes + b
    return predictions


def erreur(pentes: Valeurs, b: float, x: Valeurs, y: Valeurs) -> float:
    """La moyenne des carrés des écarts."""
    return float(((y - predire(pentes, b, x)) ** 2).mean())


def gradient(pentes: Valeurs, b: float, x: Valeurs, y: Valeurs) -> tuple[Valeurs, float]:
    """Les formules de la droite, appliquées à chaque colonne."""
    ecarts = y - predire(pentes, b, x)
    return -2 * (ecarts @ x) / len(y), -2 * float(ecarts.mean())
