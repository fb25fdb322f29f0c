"""The lesson's experiments, run as a page runs them."""

import itertools
import tomllib

import numpy as np
import pytest

from descente import jeu
from descente.epreuve import reservees
from descente_site.markdown.applets import experiments
from tests.atelier.cells.test_experiment import Page


def shipped(name):
    return Page(tomllib.loads(experiments()[name].read_text(encoding="utf-8"))["code"])


def numbers(page, **values):
    assert page.move(**values).failure is None
    return {key: value for _, value, _, _, key in page.outcome["numbers"]}


def test_every_set_of_columns_reaches_the_least_squares_fit():
    ames = jeu("ames")
    held = reservees(len(ames["prix"]))
    page = shipped("colonnes")
    names = "superficie", "construction", "sous_sol", "garage", "foyers", "chambres", "mois"
    columns = dict(zip(page.opening["controls"][0]["options"], names, strict=True))
    for size in range(len(columns) + 1):
        for ticked in itertools.combinations(columns, size):
            x = np.column_stack([np.ones(len(held)), *(ames[columns[one]] for one in ticked)])
            gaps = ames["prix"] - x @ np.linalg.lstsq(x[~held], ames["prix"][~held])[0]
            expected = np.sqrt((gaps[held] ** 2).mean())
            assert numbers(page, colonnes=ticked)["ecart"] == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize("curve", ["Une vague", "Une bosse", "Une marche"])
def test_the_network_learns_each_curve_and_its_held_out_points(curve):
    page = shipped("reseau")
    errors = numbers(page, forme=curve, pas=1500)
    spread = np.var(page.figures[0]["traces"][0]["y"])
    assert errors["erreur"] < 0.1 * spread
    assert errors["erreur-points-reserves"] < 0.2 * spread
