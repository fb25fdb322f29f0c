"""A line through two columns of any table, with its trial on rows that it has not seen."""

import functools
import itertools
import json
import math
from collections.abc import Iterator

import numpy as np

from atelier import screen, tables
from atelier.applets.scenes import Still
from atelier.applets.state import Rule
from atelier.screen import Drawing
from descente import ajuster, descendre, predire
from descente.dessin.cadrage import graphique
from descente.dessin.figure import Figure, Trace
from descente.epreuve import reservees, voisins
from descente.modele import Valeurs
from descente.tableaux.lecture import Colonnes
from descente.unites import revenir_a_l_unite, standardiser
from lecon import OPENING_TABLE, charts

STEPS = 40
NEIGHBOURS = 5
PREVIEW_ROWS = 4
LISTED_ROWS = 50
# A link cannot carry the student's file.
STATE: dict[str, Rule] = {}
SHOWN = ajuster, reservees, voisins


def setup() -> Drawing:
    choice = {"source": OPENING_TABLE, "decimal": None, "columns": (0, 1), "query": None}
    return {"params": {**choice, "known": None, "step": STEPS}, "backdrop": {"steps": STEPS}}


def frame(
    source: str, decimal: str | None, columns: list[int], query: float | None, known: str | None
) -> Drawing:
    """`known` names the study that the page already has: it is too large to send at each move."""
    name = json.dumps([source, decimal, columns], separators=(",", ":"))
    study = _study(source, decimal, *columns)
    fit, prediction = study["fit"], None
    if fit:
        query = fit["middle"] if query is None else query
        outside = not fit["range"][0] <= query <= fit["range"][1]
        prediction = {"x": query, "y": predire(fit["m"], fit["b"], query), "outside": outside}
    return {"name": name, "study": None if name == known else study, "prediction": prediction}


@functools.lru_cache(maxsize=2)
def _study(source: str, decimal: str | None, across: int, up: int) -> Drawing:
    table = tables.load(source, decimal)
    names = list(table)
    chosen = names[across], names[up]
    complete = ~np.isnan(table[chosen[0]] + table[chosen[1]])
    x, y = (table[name][complete] for name in chosen)
    study: Drawing = {
        "names": names,
        "units": [table.unites.get(name, "") for name in chosen],
        "preview": [
            [None if math.isnan(value) else value for value in values[:PREVIEW_ROWS].tolist()]
            for values in table.values()
        ],
        "rows": len(x),
        "leftOut": len(table.ecartees) + int(np.count_nonzero(~complete)),
        "reasons": sorted(_reasons(table, chosen, complete))[:LISTED_ROWS],
    }
    if len(x) < 2 or not np.ptp(x):
        return study | {"fit": None, "problem": "few" if len(x) < 2 else "upright"}
    if not 1e-70 < np.ptp(x) <= max(abs(x).max(), abs(y).max()) * 2 < 1e70:
        return study | {"fit": None, "problem": "extreme"}
    m, b = ajuster(x, y)
    titles = [f"{n} ({u})" if u else n for n, u in zip(chosen, study["units"], strict=True)]
    scatter, residuals = _figures(m, b, x, y, *titles)
    return study | {
        "fit": {
            "m": m,
            "b": b,
            "range": (x.min(), x.max()),
            "middle": round(x.mean(), 2 - math.floor(math.log10(np.ptp(x)))),
            "path": _path(x, y),
            "trial": _trial(x, y),
            "scatter": screen.drawing(scatter),
            "residuals": screen.drawing(residuals),
        }
    }


def _reasons(
    table: Colonnes, chosen: tuple[str, str], complete: np.ndarray
) -> Iterator[tuple[int, str]]:
    yield from itertools.islice(table.ecartees.items(), LISTED_ROWS)
    for line in table.lignes[~complete][:LISTED_ROWS].astype(int).tolist():
        name = next(name for name in chosen if line in table.illisibles[name])
        cell = table.illisibles[name][line]
        yield line, f"{name} : " + (f"« {cell:.40} » n’est pas un nombre" if cell else "case vide")


def _figures(m: float, b: float, x: Valeurs, y: Valeurs, across: str, up: str) -> list[Figure]:
    gaps = Trace("points", x, y - predire(m, b, x), "gap")
    return [
        graphique([Trace("points", x, y, "data")], "Les données", across, up),
        graphique([gaps], "Les écarts à la droite", across, "Écart"),
    ]


def _path(x: Valeurs, y: Valeurs) -> Drawing:
    """A slower descent than `ajuster`'s, for the eye to follow; in the data's units."""
    descent = descendre(standardiser(x), y, 0.1, STEPS, (0, y.min()))
    m, b = revenir_a_l_unite(descent.m, descent.b, x.mean(), x.std())
    return {"m": m, "b": b}


def _trial(x: Valeurs, y: Valeurs) -> Drawing | None:
    """Each model's typical gap on the held-out rows, once trained on the others."""
    held = reservees(len(x))
    seen_x, seen_y = x[~held], y[~held]
    if not held.any() or np.ptp(seen_x) < 1e-70:
        return None
    k = min(NEIGHBOURS, len(seen_x) // 2)
    predictions = {
        "line": predire(*ajuster(seen_x, seen_y), x[held]),
        "mean": seen_y.mean(),
        "neighbours": voisins(seen_x, seen_y, x[held], k),
    }
    gaps = {name: math.sqrt(((y[held] - p) ** 2).mean()) for name, p in predictions.items()}
    return {**gaps, "k": k, "rows": np.count_nonzero(held)}


def still() -> Still:
    x, y, *_ = tables.load(OPENING_TABLE, None).values()
    m, b = ajuster(x, y)
    scatter, residuals = _figures(m, b, x[::10], y[::10], "Superficie", "Prix")
    scatter.traces.append(charts.line(m, b, "best"))
    return Still(
        [scatter, residuals],
        "La meilleure droite pour toutes les ventes d’Ames, dont une sur dix est montrée. "
        "Les écarts grandissent avec la superficie.",
    )
