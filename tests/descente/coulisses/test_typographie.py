import pytest
from hypothesis import given
from hypothesis import strategies as st

from descente.coulisses.typographie import composer, en_francais, en_multiples, lire_nombre


@given(st.text(" '«»:;?!$%=am²é`"))
def test_typesetting_only_changes_spaces_and_apostrophes(text):
    plain = str.maketrans("\u00a0\u202f’", "  '")
    assert composer(text).translate(plain) == text
    assert composer(composer(text)) == composer(text)


def test_thousands_stay_together_and_code_stays_as_it_is():
    assert composer("200 000, 20 Mo, 2 fois") == "200\u00a0000, 20\u00a0Mo, 2 fois"
    assert composer("l'a : `x = f'{a}'` ?") == "l’a\u00a0: `x = f'{a}'`\u202f?"


@pytest.mark.parametrize(
    ("value", "digits", "written"),
    [
        (-0.0, 3, "0"),
        (1200, 10, "1 200"),
        (-1234.56, 5, "−1 234,6"),
        (987654, 2, "990 000"),
        (4.6e-5, 2, "0,000046"),
        (1.2e-9, 3, "1,2 × 10⁻⁹"),
        (1e300, 1, "1 × 10³⁰⁰"),
    ],
)
def test_numbers_are_written_in_french(value, digits, written):
    assert en_francais(value, digits) == written.replace(" ", "\u00a0")


@given(st.floats(-1e300, 1e300, allow_subnormal=False), st.integers(1, 12))
def test_a_written_number_reads_back_to_its_digits(value, digits):
    plain = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−,", "-0123456789-.", "\u00a0")
    read = float(en_francais(value, digits).translate(plain).replace("×10", "e"))
    assert read == float(f"{value:.{digits}g}")


@given(st.integers(-(10**11), 10**11))
def test_a_french_number_is_read(hundredths):
    assert lire_nombre(en_francais(hundredths / 100, 12)) == hundredths / 100


def test_a_multiple_elides_before_a_word_and_not_before_a_symbol():
    written = [en_multiples(unit, 3).removeprefix("milliers") for unit in ("euros", "ha", "$", "")]
    assert written == [" d’euros", " de ha", " de $", ""]
    written = [en_multiples(unit, 3).removeprefix("milliers") for unit in ("Euros", "œufs", "hPa")]
    assert written == [" d’Euros", " d’œufs", " de hPa"]
