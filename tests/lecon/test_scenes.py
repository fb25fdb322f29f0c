import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atelier.screen import to_json
from descente import descendre, erreur, moindres_carres, taux_limite
from descente.dessin.geometrie import courbes_de_niveau
from lecon import landscape
from lecon.scenes import droite, ravin, taux


@pytest.fixture(scope="module")
def rates(houses):
    params = taux.setup(*houses)["params"]
    return {name: params[name] for name in ("x", "y", "rate", "kept", "fast")}


def test_contours_are_level(houses):
    least = erreur(*moindres_carres(*houses), *houses)
    rises = np.array([1e6, 1e10])
    for rise, ring in zip(rises, courbes_de_niveau(*houses, rises), strict=True):
        assert [erreur(m, b, *houses) - least for m, b in ring.T] == pytest.approx([rise] * 73)


def test_the_best_line_is_hidden_until_a_guess(houses):
    params = droite.setup(*houses)["params"]
    assert droite.frame(**params)["reveal"] is None
    flat = droite.frame(**params | {"guess": (0, params["b"])})["reveal"]
    best = droite.frame(**params | {"guess": moindres_carres(*houses)})["reveal"]
    assert (best["score"], best["verdict"]) == (100, "close")
    correlation = np.corrcoef(*houses)[0, 1]
    assert (flat["score"], flat["verdict"]) == (round(100 * (1 - correlation**2) ** 0.5), "far")


@pytest.mark.parametrize(
    ("share", "regime", "challenge"),
    [
        (0.01, "slow", "slow"),
        (0.4, "steady", None),
        (0.9, "oscillating", "fast"),
        (0.999, "bouncing", None),
        (1.001, "diverging", "diverging"),
    ],
)
def test_regimes_and_challenges(rates, share, regime, challenge):
    frame = taux.frame(**rates | {"rate": share * taux_limite(rates["x"])})
    assert (frame["run"]["regime"], frame["challenge"]) == (regime, challenge)


def test_no_challenge_is_met_at_the_opening(rates):
    assert taux.frame(**rates)["challenge"] is None


def test_arrival_is_the_first_step_on_the_best_line(rates):
    x, y = rates["x"], rates["y"]
    arrival = taux.frame(**rates)["run"]["arrival"]
    run = descendre(x, y, rates["rate"], arrival)
    best = np.polyval(np.polyfit(x, y, 1), x)
    before, after = (abs(run.m[i] * x + run.b[i] - best).max() for i in (-2, -1))
    assert after <= landscape.ARRIVAL < before


@given(power=st.floats(-9, 3))
def test_every_rate_that_can_be_typed_gives_a_finite_frame(rates, power):
    run = json.loads(to_json(taux.frame(**rates | {"rate": 10**power})))["run"]
    assert 2 <= len(run["m"]) == len(run["b"]) == len(run["typicalGap"]) <= taux.STEPS + 1
    assert (run["regime"] == "diverging") == (10**power > taux_limite(rates["x"]))


def test_nan_cannot_reach_the_page():
    with pytest.raises(ValueError, match="not JSON compliant"):
        to_json({"gaps": np.array([np.nan])})


@pytest.mark.parametrize("noise", [1e4, 2e4, 5e4, 1e5])
def test_the_ravine_makes_its_point_on_other_sales(noise):
    random = np.random.default_rng(int(noise))
    x = random.uniform(50, 250, 25).round()
    y = 3000 * x + random.normal(1e5, noise, 25)
    for step in (30, 80, ravin.STEPS):
        stuck = [line["status"] == "stuck" for line in ravin.frame(x, y, step)["lines"]]
        assert stuck == [True, False, False]
