"""The numbers that the prose quotes with `{{ chiffre NOM }}`, computed from the site's data."""

import math

import numpy as np
from babel.numbers import format_decimal

from descente import erreur, jeu, moindres_carres, predire, taux_limite
from descente.epreuve import reservees, voisins
from descente.modele import Valeurs
from descente.solution import eloignement
from lecon import landscape
from lecon.scenes import pas_a_pas, ravin, taux
from lecon.scenes.droite import example_area

NEIGHBOURS = 3


def quoted(x: Valeurs, y: Valeurs) -> dict[str, str]:
    m, b = moindres_carres(x, y)
    example = example_area(x)
    order = landscape.rounded(abs(m) or 1, 1)
    held = reservees(max(map(len, jeu("ames").values())))
    whole_numbers = {
        "ventes_ames": len(held),
        "ventes_vues": (~held).sum(),
        "maisons": len(x),
        "superficie_min": x.min(),
        "superficie_max": x.max(),
        "prix_moyen": y.mean(),
        "superficie_exemple": example,
        "voisines": NEIGHBOURS,
        "prix_voisines": voisins(x, y, np.array([example]), min(NEIGHBOURS, len(x)))[0],
        "pente": m,
        "ordonnee": b,
        "prix_exemple": round(predire(m, b, example), -3),
        "ecart_moyenne": math.sqrt(erreur(0, y.mean(), x, y)),
        "ecart_droite": math.sqrt(erreur(m, b, x, y)),
        "pas": taux.STEPS,
        "arrivee": landscape.ARRIVAL,
        "pente_ordre": order,
        "pente_ordre_bas": order / 10,
        "pente_ordre_haut": order * 10,
        "pas_en_m2": landscape.rounded(_steps_to_arrive(ravin.runs(x, y)[0], x, y), 1),
    }
    limit = taux_limite(x / landscape.AREA_UNIT)
    return {name: _french(value, "#,##0") for name, value in whole_numbers.items()} | {
        "taux_limite": _french(limit, "@##"),
        "taux_pas_a_pas": _french(pas_a_pas.setup(x, y)["params"]["rate"], "@"),
        "taux_limite_m2": _french(taux_limite(x), "@@"),
    }


def _steps_to_arrive(run: ravin.Run, x: Valeurs, y: Valeurs) -> float:
    """Along a ravine, the distance left shrinks by the same share at every step."""
    gentlest = np.linalg.eigvalsh(2 * np.array([[(x**2).mean(), x.mean()], [x.mean(), 1]]))[0]
    left = max(1, eloignement(run.m[-1], run.b[-1], x, y) / landscape.ARRIVAL)
    return float(ravin.STEPS + math.log(left) / (run.rate * gentlest))


def _french(value: float, pattern: str) -> str:
    return format_decimal(value, pattern, locale="fr_CA")
