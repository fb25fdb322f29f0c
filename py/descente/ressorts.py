"""La droite comme une tige, tirée par un ressort vertical accroché à chaque point."""

from typing import NamedTuple

import numpy as np

from descente.modele import Valeurs, gradient, predire

MASSE = 0.08
FROTTEMENT = 3
INSTANT = 1 / 60  # En secondes.


class Tige(NamedTuple):
    """Une droite, et les vitesses auxquelles elle monte et elle pivote."""

    m: float
    b: float
    montee: float = 0
    rotation: float = 0


def force_et_couple(m: float, b: float, x: Valeurs, y: Valeurs) -> tuple[float, float]:
    """Ce qui fait monter la tige, et ce qui la fait pivoter autour du milieu des points."""
    milieu = float(x.sum()) / len(x)
    dm, db = gradient(m, predire(m, b, milieu), x - milieu, y)
    # L’énergie des ressorts est l’erreur : ils tirent donc à l’opposé de son gradient.
    return -db, -dm


def avancer(tige: Tige, x: Valeurs, y: Valeurs, duree: float) -> Tige:
    """La tige, `duree` secondes plus tard."""
    m, b, montee, rotation = tige
    milieu = float(x.mean())
    # Des points sur une même verticale ne peuvent pas faire pivoter la tige.
    inertie = MASSE * float(x.var()) if np.ptp(x) else np.inf
    instants = max(1, round(duree / INSTANT))
    dt = duree / instants
    for _ in range(instants):
        force, couple = force_et_couple(m, b, x, y)
        montee += dt * (force / MASSE - FROTTEMENT * montee)
        rotation += dt * (couple / inertie - FROTTEMENT * rotation)
        m += dt * rotation
        b += dt * (montee - rotation * milieu)
    return Tige(m, b, montee, rotation)
