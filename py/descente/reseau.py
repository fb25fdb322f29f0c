"""Un petit réseau de neurones : des couches de droites, séparées par des courbes en S."""

import itertools
import random
from collections.abc import Sequence

import numpy as np

from descente.modele import Valeurs


def au_hasard(tailles: Sequence[int] = (1, 30, 30, 1)) -> list[Valeurs]:
    """Des paramètres de départ, toujours les mêmes : pour chaque couche, ses pentes puis ses b."""
    hasard, parametres = random.Random(0), []
    for entrees, sorties in itertools.pairwise(tailles):
        tirage = np.array([[hasard.gauss() for _ in range(sorties)] for _ in range(entrees + 1)])
        ampleur = 3 if entrees == 1 else 1 / entrees if sorties == 1 else entrees**-0.5
        parametres += [ampleur * tirage[1:], ampleur * tirage[0] / 2]
    return parametres


def couches(parametres: Sequence[Valeurs], x: Valeurs) -> list[Valeurs]:
    """Ce que reçoit chaque couche, puis ce que répond la dernière."""
    *cachees, (pentes, b) = zip(parametres[::2], parametres[1::2], strict=True)
    valeurs = [x[:, None]]
    for pentes_cachees, b_caches in cachees:
        valeurs.append(np.tanh(valeurs[-1] @ pentes_cachees + b_caches))
    return [*valeurs, valeurs[-1] @ pentes + b]


def predire(parametres: Sequence[Valeurs], x: Valeurs) -> Valeurs:
    return couches(parametres, x)[-1][:, 0]


def erreur(parametres: Sequence[Valeurs], x: Valeurs, y: Valeurs) -> float:
    """La moyenne des carrés des écarts."""
    return float(((y - predire(parametres, x)) ** 2).mean())


def gradient(parametres: Sequence[Valeurs], x: Valeurs, y: Valeurs) -> list[Valeurs]:
    """La rétropropagation : on remonte les couches, en répartissant les écarts entre elles."""
    *entrees, sortie = couches(parametres, x)
    part = -2 * (y[:, None] - sortie) / len(x)
    resultat: list[Valeurs] = []
    for entree, pentes in zip(entrees[::-1], parametres[-2::-2], strict=True):
        resultat = [entree.T @ part, part.sum(axis=0), *resultat]
        part = (part @ pentes.T) * (1 - entree**2)
    return resultat
