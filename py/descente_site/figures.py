"""The numbers that the prose quotes with `{{ chiffre NOM }}`, computed from the site's data."""

import math

import numpy as np
from babel.numbers import format_decimal

from atelier.scenes import taux
from descente import erreur, moindres_carres, predire, taux_limite
from descente.modele import Tableau

EXAMPLE_AREA = 150
NEIGHBOURS = 3


def lesson_figures(x: Tableau, y: Tableau) -> dict[str, str]:
    m, b = moindres_carres(x, y)
    nearest = np.argsort(abs(x - EXAMPLE_AREA), kind="stable")[:NEIGHBOURS]
    whole_numbers = {
        "maisons": len(x),
        "superficie_min": x.min(),
        "superficie_max": x.max(),
        "prix_moyen": y.mean(),
        "superficie_exemple": EXAMPLE_AREA,
        "voisines": NEIGHBOURS,
        "prix_voisines": y[nearest].mean(),
        "pente": m,
        "ordonnee": b,
        "prix_exemple": round(predire(m, b, EXAMPLE_AREA), -3),
        "ecart_moyenne": math.sqrt(erreur(0, y.mean(), x, y)),
        "ecart_droite": math.sqrt(erreur(m, b, x, y)),
        "pas": taux.STEPS,
        "arrivee": taux.ARRIVAL,
    }
    limit = taux_limite(x / taux.AREA_UNIT)
    return {name: _french(value, "#,##0") for name, value in whole_numbers.items()} | {
        "taux_limite": _french(limit, "@##"),
        "taux_limite_m2": _french(taux_limite(x), "@@"),
    }


def _french(value: float, pattern: str) -> str:
    return format_decimal(value, pattern, locale="fr_CA")
