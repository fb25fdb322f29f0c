import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from atelier.advice.repairs import propose
from descente_site.toolchain import PYTHON_SOURCES, files_under


@pytest.mark.parametrize(
    ("code", "mended"),
    [
        ("print(‘a’)", 'print("a")'),
        ("print(‘l’eau’, “b”, «\u00a0c\u00a0»)", 'print("l’eau", "b", "c")'),
        ("if x:\n\u00a0\u00a0y\u202f= 1", "if x:\n  y = 1"),
        ("prix = 1\u202f200\u202f000", "prix = 1200000"),
        ("y = m × x − b", "y = m * x - b"),
        ("taux = 0,01", "taux = 0.01"),
        ("taux = 0,5 * a", "taux = 0.5 * a"),
        ("descendre(x, y, 0,01, 10)", "descendre(x, y, 0.01, 10)"),
        ("descendre(x, y, taux=0,5, pas=10)", "descendre(x, y, taux=0.5, pas=10)"),
        ("f(x, y,\n  taux=0,5, pas=10)", "f(x, y,\n  taux=0.5, pas=10)"),
        ("f(x,  # a\n  taux=0,5)", "f(x,  # a\n  taux=0.5)"),
        ("taux = 0,5\nf(taux)", "taux = 0.5\nf(taux)"),
        ("b = 2,0\ny = x + b", "b = 2.0\ny = x + b"),
        ("x = [100 150 200]", "x = [100, 150, 200]"),
        ("np.array([ 1.  -2.5 30. ])", "np.array([1., -2.5, 30.])"),
        ("y = [186 500, 235 500]", "y = [186500, 235500]"),
        ("predire(1 200, 15 000, 100)", "predire(1200, 15000, 100)"),
        ("y = [200 000]", "y = [200000]"),
        ("prix = 250 500", "prix = 250500"),
        ("x^2 + (a - b) ^ 0.5 + e²", "x**2 + (a - b) ** 0.5 + e**2"),
        ("3*10^-3 + x^(-2) + x^(1/3) + 10^n", "3*10**-3 + x**(-2) + x**(1/3) + 10**n"),
    ],
)
def test_repairs(code, mended):
    assert propose(code)["code"] == mended
    assert propose(mended) is None


@pytest.mark.parametrize(
    "code",
    [
        "m, b = 0,5",
        "range(0,5)",
        "[1,2,3]",
        "t = 1,2,3",
        "return 0,1",
        "a ^ b",
        "a2^b",
        "t[0,1]",
        "x # ’ ×",
        "depart = 0,0",
        "p = 0,0",
        "depart = 1,5",
        "p = 1,5\nm, b = p",
        "p = 1,5\nprint(p[0])",
    ],
)
def test_sound_code_is_left_alone(code):
    assert propose(code) is None


@pytest.mark.parametrize(
    "code",
    [
        "[200 000 300 000]",
        "[100 150, 200]",
        "f(100 150 200)",
        "x = 100 150 200",
        "f(depart=0,0)",
        "m² = 3",
    ],
)
def test_no_repair_is_offered_where_the_meaning_is_in_doubt(code):
    assert propose(code) is None


def test_a_pair_that_a_function_accepted_is_a_pair():
    assert propose("point = 3,4\nf(point)", ran=True) is None


@given(st.lists(st.integers(-2000, 2000), min_size=2, max_size=6))
def test_a_printed_array_keeps_its_values(numbers):
    assert eval(propose(str(np.array(numbers)))["code"]) == numbers


def test_our_own_source_needs_no_repair():
    for file in files_under(PYTHON_SOURCES / "descente"):
        assert propose(file.read_text(encoding="utf-8")) is None, file


TRICKY = "‘’“”«»\u00a0\u202f−×^²0,15 a=\n\\#'\"()"


@given(st.text(TRICKY))
def test_strings_are_left_alone(text):
    assert propose(f"x = {text!r} × 2")["code"] == f"x = {text!r} * 2"


@given(st.text(TRICKY))
def test_a_repair_keeps_the_lines_and_names_one_that_changes(code):
    if repair := propose(code):
        before, after = code.split("\n"), repair["code"].split("\n")
        assert len(before) == len(after)
        assert before[repair["line"] - 1] != after[repair["line"] - 1]
