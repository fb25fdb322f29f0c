"""The mathematics against independent oracles, on seeded random data.

tests/browser/test_runtime.py also runs this file in a live cell, under Pyodide. So it uses
the standard library and NumPy alone: no pytest, no fixtures.
"""

import math
import random
import statistics
from fractions import Fraction

import numpy as np

from descente import ajuster, descendre, erreur, gradient, moindres_carres, predire, taux_limite


def clouds(count=25, offset=0.0, scale=1.0):
    rng = random.Random(count)
    for _ in range(count):
        m, b = rng.choice([-1, 1]) * rng.uniform(1, 9), rng.uniform(20, 50)
        units = [-1, 2, *(rng.uniform(-1, 2) for _ in range(rng.randrange(40)))]
        yield [offset + scale * u for u in units], [m * u + b + rng.gauss(0, 1) for u in units]


def exact_error(m, b, x, y):
    gaps = [
        Fraction(v) - Fraction(m) * Fraction(u) - Fraction(b) for u, v in zip(x, y, strict=True)
    ]
    return sum(gap**2 for gap in gaps) / len(x)


def exact_line(x, y):
    """Cramer's rule on the normal equations, with no rounding."""
    x, y, n = [Fraction(u) for u in x], [Fraction(v) for v in y], len(x)
    sxx, sxy = sum(u * u for u in x), sum(u * v for u, v in zip(x, y, strict=True))
    determinant = n * sxx - sum(x) ** 2
    return (
        float((n * sxy - sum(x) * sum(y)) / determinant),
        float((sxx * sum(y) - sum(x) * sxy) / determinant),
    )


def close(found, expected, tolerance):
    return all(math.isclose(f, e, rel_tol=tolerance) for f, e in zip(found, expected, strict=True))


def refusal(function, *args, **kwargs):
    try:
        function(*args, **kwargs)
    except ValueError as error:
        return str(error)
    raise AssertionError(f"{function.__name__} accepted {args}")


def test_prediction_of_a_number_and_of_a_list():
    assert predire(2, 1, 10) == 21
    assert predire(2, 1, [0, 10]).tolist() == [1, 21]


def test_error_matches_exact_fractions():
    for x, y in clouds():
        assert math.isclose(erreur(1.5, -3, x, y), exact_error(1.5, -3, x, y), rel_tol=1e-13)


def test_integers_do_not_overflow():
    # NumPy's default integer has 32 bits in WebAssembly.
    assert erreur(0, 0, np.array([1, 2]), np.array([400_000, 400_000])) == 1.6e11


def test_gradient_matches_finite_differences():
    h = Fraction(1, 1000)
    for x, y in clouds():
        dm = (exact_error(2 + h, 5, x, y) - exact_error(2 - h, 5, x, y)) / (2 * h)
        db = (exact_error(2, 5 + h, x, y) - exact_error(2, 5 - h, x, y)) / (2 * h)
        assert close(gradient(2, 5, x, y), (dm, db), 1e-11)


def test_best_line_matches_the_standard_library():
    for x, y in clouds():
        assert close(moindres_carres(x, y), statistics.linear_regression(x, y), 1e-12)


def test_best_line_is_accurate_at_any_scale():
    for offset, scale in [(0, 1), (1e9, 1), (1e9, 1e-3), (0, 1e9), (0, 1e-9), (1e-9, 1e-15)]:
        for x, y in clouds(offset=offset, scale=scale):
            assert close(moindres_carres(x, y), exact_line(x, y), 1e-12)
            assert close(ajuster(x, y), exact_line(x, y), 1e-12)


def test_limit_matches_the_hessian():
    for x, _ in clouds(offset=3):
        design = np.column_stack([x, np.ones(len(x))])
        steepest = np.linalg.eigvalsh(2 * design.T @ design / len(x)).max()
        assert math.isclose(taux_limite(x), 2 / steepest, rel_tol=1e-12)


def test_both_sides_of_the_limit():
    for x, y in clouds(8):
        below = descendre(x, y, 0.99 * taux_limite(x), 1500)
        assert below.etat == "converge"
        assert close((below.m[-1], below.b[-1]), exact_line(x, y), 1e-5)
        above = descendre(x, y, 1.01 * taux_limite(x), 1500)
        assert above.etat == "diverge"
        assert above.erreur[-1] > 1e6 * above.erreur[0]


def test_one_step_moves_both_parameters_at_once():
    # Gaps at the start are 1 and 3, so dm = -7 and db = -4.
    run = descendre([1, 2], [3, 6], 0.125, 1, depart=(1, 1))
    assert (run.m.tolist(), run.b.tolist()) == ([1, 1.875], [1, 1.5])
    assert run.erreur.tolist() == [5, (0.375**2 + 0.75**2) / 2]


def test_a_flat_error_in_a_ravine_is_unfinished():
    for x, y in clouds(5, offset=1500, scale=200):
        run = descendre(x, y, taux_limite(x) / 2, 300)
        assert math.isclose(run.erreur[-1], run.erreur[-2], rel_tol=1e-6)
        assert run.etat == "inachevee"


def test_divergence_leaves_a_finite_record():
    x, y = next(clouds())
    for rate in (2, 1e6, 1e300):
        run = descendre(x, y, rate, 5000)
        assert run.etat == "diverge"
        assert 1 <= len(run.m) == len(run.b) == len(run.erreur) < 5001
        assert np.isfinite([run.m, run.b, run.erreur]).all()


def test_divergence_is_named_before_it_shows():
    x, y = next(clouds())
    assert descendre(x, y, taux_limite(x) * (1 + 1e-9), 1).etat == "diverge"
    assert descendre(x, y, taux_limite(x), 500).etat == "inachevee"


def test_constant_prices_converge():
    for price in (0, 0.1, 1e9):
        assert descendre([-1, 0, 2], [price] * 3, 0.2, 200, depart=(1, 1)).etat == "converge"


def test_bad_data_names_its_cause():
    fitters = [moindres_carres, ajuster, lambda x, y: descendre(x, y, 0.1, 5)]
    measures = [lambda x, y: erreur(1, 0, x, y), lambda x, y: gradient(1, 0, x, y)]
    for function in fitters + measures:
        assert "x est vide" in refusal(function, [], [])
        assert "même longueur (2 et 1)" in refusal(function, [1, 2], [1])
        assert "y[1] vaut NaN" in refusal(function, [1, 2], [1, math.nan])
        assert "x[0] vaut l’infini" in refusal(function, [math.inf, 2], [1, 2])
        assert "trop grand" in refusal(function, [1e200, 2], [1, 2])
        assert "nombres réels" in refusal(function, ["1,5", "2"], [1, 2])
        assert "nombres réels" in refusal(function, np.array([1j, 2]), [1, 2])
        assert "forme (2, 2)" in refusal(function, [[1, 1], [2, 2]], [1, 2])
    for function in [*fitters, lambda x, _: taux_limite(x)]:
        assert "deux valeurs distinctes" in refusal(function, [0.1, 0.1, 0.1], [1, 2, 3])
        assert "trop proches" in refusal(function, [0, 1e-200], [1, 2])


def test_bad_settings_name_their_cause():
    x, y = [1, 2], [3, 4]
    assert "strictement positif" in refusal(descendre, x, y, 0, 5)
    assert "strictement positif" in refusal(descendre, x, y, -0.1, 5)
    assert "taux vaut NaN" in refusal(descendre, x, y, math.nan, 5)
    assert "0.01 et non 0,01" in refusal(descendre, x, y, (0, 1), 5)
    assert "entier" in refusal(descendre, x, y, 0.1, 2.5)
    assert "entier" in refusal(descendre, x, y, 0.1, -1)
    assert "paire" in refusal(descendre, x, y, 0.1, 5, depart=(1, 2, 3))
    assert "m doit être un nombre" in refusal(predire, None, 0, 1)
