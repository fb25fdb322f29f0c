"""La descente de gradient : améliorer la droite, un petit pas à la fois."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from descente.coulisses.controles import exiger_des_x_distincts
from descente.modele import Valeurs, erreur, gradient
from descente.solution import centrer, eloignement
from descente.unites import revenir_a_l_unite

# Des nombres, ou des tableaux de nombres.
Parametres: TypeAlias = Sequence[Any]
Etat = Literal["converge", "diverge", "inachevee"]


class Descente(NamedTuple):
    """Le trajet d’une descente : m[0] est la pente de départ, m[-1] celle d’arrivée."""

    m: Valeurs
    b: Valeurs
    erreur: Valeurs
    etat: Etat


def marcher(
    gradient: Callable[..., Parametres], parametres: Parametres, taux: float, pas: int
) -> Iterator[Parametres]:
    """La descente de gradient, pour tout modèle : ses paramètres au départ, puis à chaque pas."""
    yield parametres
    for _ in range(pas):
        derivees = gradient(*parametres)
        parametres = [p - taux * dp for p, dp in zip(parametres, derivees, strict=True)]
        yield parametres


def descendre(
    x: Valeurs, y: Valeurs, taux: float, pas: int, depart: tuple[float, float] = (0, 0)
) -> Descente:
    """Fait `pas` pas de descente à partir de la droite `depart`, donnée par (m, b).

    L’état du résultat est "converge" si la dernière droite est la meilleure, "diverge" si
    le taux dépasse taux_limite(x), et "inachevee" dans les autres cas.
    """
    trajet: list[tuple[float, float, float]] = []
    for m, b in marcher(lambda m, b: gradient(m, b, x, y), depart, taux, pas):
        altitude = erreur(m, b, x, y)
        if trajet and not math.isfinite(altitude):
            break  # La descente a tant divergé que l’ordinateur ne peut plus compter.
        trajet.append((m, b, altitude))
    tous_les_m, tous_les_b, erreurs = np.array(trajet).T
    return Descente(tous_les_m, tous_les_b, erreurs, juger(m, b, x, y, taux))


def juger(m: float, b: float, x: Valeurs, y: Valeurs, taux: float) -> Etat:
    """Où en est une descente arrivée en (m, b) ? Une erreur qui ne baisse plus ne prouve rien."""
    if taux > taux_limite(x):
        return "diverge"
    grandeur = abs(y).max() or 1
    # Un millionième de l’étendue des y, sans exiger plus que ce que les arrondis permettent.
    tolerance = 1e-6 * (np.ptp(y) or grandeur) + 1e-13 * grandeur
    return "converge" if eloignement(m, b, x, y) <= tolerance else "inachevee"


def taux_limite(x: Valeurs) -> float:
    """Le taux au-delà duquel la descente diverge. Il ne dépend que des x."""
    exiger_des_x_distincts(x)
    carre_moyen = float((x**2).mean())
    # La courbure de l’erreur dans la direction où elle est la plus forte.
    courbure = carre_moyen + 1 + math.hypot(carre_moyen - 1, 2 * x.mean())
    return 2 / courbure


def ajuster(x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """Les paramètres (m, b) de la meilleure droite, par une descente qui se passe de réglage."""
    exiger_des_x_distincts(x)
    dx = centrer(x)
    echelle = dx.std()
    # Une fois les x standardisés, le paysage est un bol rond : un pas mène au fond, et
    # les suivants corrigent les arrondis.
    descente = descendre(dx / echelle, centrer(y), taux=0.5, pas=3)
    m, b = revenir_a_l_unite(descente.m[-1], descente.b[-1] + y.mean(), x.mean(), echelle)
    return float(m), float(b)
