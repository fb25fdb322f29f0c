import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from descente import erreur
from descente.ressorts import MASSE, Tige, avancer, force_et_couple
from lecon import editable
from lecon.scenes import ressorts

AXES = (0, 280), (0, 470_000)
sales = st.lists(st.tuples(st.floats(0, 10_000), st.floats(0, 1e8)), min_size=1, max_size=8)


def released(houses, line, seconds):
    """Each frame from the release to the rest, as the applet asks for them."""
    rod = {"line": line, "speed": (0, 0)}
    for _ in range(2000):
        frame = ressorts.frame(houses, AXES, **rod, free=True, seconds=seconds)
        yield rod["line"], frame
        if (rod := frame["next"]) is None:
            return
    pytest.fail("The rod never came to rest")


@settings(max_examples=40)
@given(sales, st.tuples(st.floats(-1e5, 1e5), st.floats(-1e7, 1e7)))
@example([(100, 1e5)], (500, 0))
@example([(0.1, 1e5), (0.1, 2e5), (0.1, 4e5)], (500, 0))
@example([(279.99, 0), (280, 470_000)], (0, 0))
@example([(9999.99, 0), (10_000, 470_000)], (0, 0))
def test_the_rod_settles_on_a_least_squares_line(houses, line):
    *_, ((m, b), frame) = released(houses, line, seconds=0.5)
    x, y = editable.coordinates(houses, AXES)
    design = np.c_[x - x.mean(), np.ones(len(x))] if np.ptp(x) else np.ones((len(x), 1))
    best = design @ np.linalg.lstsq(design, y)[0]
    assert m * x + b == pytest.approx(best, abs=1e-6 * frame["axes"][1][1])


def test_the_rod_swings_and_friction_only_takes_energy_away(houses):
    x, y = houses
    rod, energies, forces = Tige(-500, 400_000), [], []
    for _ in range(16):
        motion = MASSE / 2 * (rod.montee**2 + x.var() * rod.rotation**2)
        energies.append(erreur(rod.m, rod.b, x, y) + motion)
        forces.append(force_et_couple(rod.m, rod.b, x, y)[0])
        rod = avancer(rod, x, y, 0.25)
    assert (np.diff(energies) < 0).all()
    assert min(forces) < 0 < max(forces)


def test_force_and_torque_are_the_slopes_of_the_energy(houses):
    x, y = houses
    lifted = erreur(300, 1001, x, y) - erreur(300, 999, x, y)
    turned = erreur(301, 1000 - x.mean(), x, y) - erreur(299, 1000 + x.mean(), x, y)
    assert force_et_couple(300, 1000, x, y) == pytest.approx((-lifted / 2, -turned / 2))
