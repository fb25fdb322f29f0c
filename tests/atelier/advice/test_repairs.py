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
        ("x^2 + (a - b) ^ 0.5 + e²", "x**2 + (a - b) ** 0.5 + e**2"),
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
        "t[0,1]",
        "x # ’ ×",
    ],
)
def test_sound_code_is_left_alone(code):
    assert propose(code) is None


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
