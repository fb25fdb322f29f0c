"""The price of every Ames house from any set of its columns, judged on held-out houses."""

import functools
import math

import numpy as np

from atelier.applets import state
from atelier.applets.scenes import Still
from atelier.screen import Drawing
from descente import jeu, marcher, multiple
from descente.dessin.figure import Axe, Figure, Trace
from descente.epreuve import reservees
from descente.modele import Valeurs
from descente.unites import standardiser
from lecon import charts
from lecon.axes import axis_from_zero

COLUMNS = "superficie", "construction", "sous_sol", "garage", "foyers", "chambres", "mois"
RATE = 0.25
STEPS = 120
STATE = {"ticked": state.several(state.among(*COLUMNS), len(COLUMNS))}
SHOWN = marcher, multiple.predire, multiple.gradient


def setup() -> Drawing:
    _, prices, held = _houses()
    return {
        "params": {"ticked": COLUMNS[:1]},
        "backdrop": {
            "prices": prices[held],
            "axis": axis_from_zero(prices[held]),
            "reference": frame(list(COLUMNS[:1]))["heldOut"],
        },
    }


@functools.cache
def _houses() -> tuple[Valeurs, Valeurs, np.ndarray]:
    ames = jeu("ames")
    columns = standardiser(np.column_stack([ames[name] for name in COLUMNS]))
    return columns, ames["prix"], reservees(len(columns))


def frame(ticked: list[str]) -> Drawing:
    columns, prices, held = _houses()
    x = columns[:, [name in ticked for name in COLUMNS]]
    seen = x[~held], prices[~held]
    start = np.zeros(x.shape[1]), 0.0
    *_, (slopes, b) = marcher(lambda *p: multiple.gradient(p[0], p[1], *seen), start, RATE, STEPS)
    return {
        "parameters": len(slopes) + 1,
        "seen": math.sqrt(multiple.erreur(slopes, b, *seen)),
        "heldOut": math.sqrt(multiple.erreur(slopes, b, x[held], prices[held])),
        "predictions": multiple.predire(slopes, b, x[held]).round(-2),
    }


def still() -> Still:
    backdrop = setup()["backdrop"]
    axes = [
        Axe(f"Prix {kind} (milliers de $)", backdrop["axis"], 1000) for kind in ("prédit", "réel")
    ]
    figures = []
    for title, ticked in {
        "La superficie seule": COLUMNS[:1],
        "Toutes les colonnes": COLUMNS,
    }.items():
        houses = Trace("points", frame(list(ticked))["predictions"], backdrop["prices"], "data")
        figures.append(Figure(axes[0], axes[1], [houses, charts.line(1, 0, "best")], title))
    return Still(
        figures,
        "Des maisons que le modèle n’a pas vues. Avec plus de colonnes, elles se rapprochent de "
        "la diagonale, où la prédiction est exacte.",
    )
