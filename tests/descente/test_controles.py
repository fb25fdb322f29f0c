import numpy as np
import pytest

import descente

X, Y = np.array([[1.0], [2.0], [3.0]]), np.array([3.0, 5.0, 7.0])


@pytest.mark.parametrize("y", [Y, Y[:, None], Y[:, None].tolist()])
def test_a_column_is_a_sequence(y):
    assert descente.erreur(2, 1, X, y) == 0
    assert descente.ajuster(X, y) == pytest.approx((2, 1))


def test_a_prediction_has_the_shape_of_x_and_takes_rows_of_a_column_as_parameters():
    m, b = np.array([[2.0], [1.0]])
    assert descente.predire(m, b, X).tolist() == [[3], [5], [7]]


def test_several_columns_are_refused():
    with pytest.raises(ValueError, match=r"forme \(3, 2\)"):
        descente.ajuster(np.hstack([X, X]), Y)


@pytest.mark.parametrize(
    "x",
    [
        np.ma.masked_equal([1, -999, 3], -999),
        np.ma.masked_equal([[1], [-999], [3]], -999),
        np.array(["2020-01-01", "NaT", "2020-01-03"], dtype="datetime64[D]"),
        [np.timedelta64(1, "h"), np.timedelta64("NaT", "h"), np.timedelta64(3, "h")],
        [1, None, 3],
    ],
)
def test_a_missing_value_is_never_fitted(x):
    with pytest.raises(ValueError, match=r"x\[1\] vaut NaN ou manque"):
        descente.ajuster(x, Y)


def test_a_masked_array_that_hides_nothing_is_fitted():
    assert descente.ajuster(np.ma.array([1, 2, 3]), Y) == pytest.approx((2, 1))
