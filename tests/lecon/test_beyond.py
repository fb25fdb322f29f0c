"""The models of « Plus loin » and « Vos données », against independent answers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from descente import jeu, logistique, multiple, reseau
from descente.epreuve import voisins
from lecon.scenes import manchots

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(20, 3)), RANDOM.integers(0, 2, 20).astype(float)


@pytest.mark.parametrize(
    ("error", "gradient", "parameters"),
    [
        *(
            (
                lambda p, model=model: model.erreur(*p, X, Y),
                lambda p, model=model: model.gradient(*p, X, Y),
                [RANDOM.normal(size=3), np.array(0.4)],
            )
            for model in (multiple, logistique)
        ),
        (
            lambda p: reseau.erreur(p, X[:, 0], Y),
            lambda p: reseau.gradient(p, X[:, 0], Y),
            reseau.au_hasard(),
        ),
    ],
)
def test_gradients_match_finite_differences(error, gradient, parameters):
    for part, slopes in zip(parameters, gradient(parameters), strict=True):
        for index in np.ndindex(part.shape):
            part[index] += 1e-6
            above = error(parameters)
            part[index] -= 2e-6
            below = error(parameters)
            part[index] += 1e-6
            assert np.asarray(slopes)[index] == pytest.approx((above - below) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("start", [(-0.2, 86), (5, -900), (0, 0)])
def test_logistic_descent_agrees_with_newtons_method(start):
    birds = jeu("manchots")
    x, y = np.c_[birds["nageoire"], birds["bec"], np.ones(len(birds["bec"]))], birds["jugulaire"]
    w = np.zeros(3)
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ w))
        w += np.linalg.solve(x.T * (p * (1 - p)) @ x, x.T @ (y - p))
    frame = manchots.frame(start, manchots.STEPS, np.array([200, 44]))
    assert frame["lines"][2] == pytest.approx((-w[0] / w[1], -w[2] / w[1]), rel=1e-3)
    assert frame["wrong"].T.tolist() == x[(p > 0.5) != y, :2].tolist()
    numbers = frame["numbers"]
    assert numbers["mal-classes"] == ((p > 0.5) != y).sum()
    assert numbers["a-la-main"] == ((x[:, 1] > start[0] * x[:, 0] + start[1]) != y).sum()
    assert numbers["probabilite"] == pytest.approx(100 / (1 + np.exp(-w @ [200, 44, 1])), abs=0.05)


@given(st.sets(st.integers(-99, 99), min_size=1, max_size=12), st.integers(-120, 120), st.data())
def test_neighbours_are_the_nearest(places, query, data):
    x, k = np.array(list(places), dtype=float), data.draw(st.integers(1, len(places)))
    nearest = np.argsort(abs(x - query - 0.1))[:k]
    assert voisins(x, x**3, np.array([query + 0.1]), k) == pytest.approx((x[nearest] ** 3).mean())


@pytest.mark.parametrize(("line", "phase"), [((-0.2, 86), "over"), ((0, 1e6), "unfinished")])
def test_the_classifier_claims_the_best_line_only_once_there(line, phase):
    assert manchots.frame(line, manchots.STEPS, (206, 43))["caption"] == phase
