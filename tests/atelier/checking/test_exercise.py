"""Answers as students write them, against the exercises of the real page."""

import re
import textwrap

import pytest

from descente_site.markdown import exercises
from descente_site.precompute import cells
from descente_site.toolchain import ROOT

SHEETS = {
    name: exercises.parse(source, tolerance)
    for name, tolerance, source in re.findall(
        r'^```exercice id="ex-(.*?)"(?: tolerance="(.*?)")?\n(.*?)^```',
        (ROOT / "docs/exercices.md").read_text(encoding="utf-8"),
        re.M | re.S,
    )
}
GAPS = "e = y - (m * x + b)\n"
SLOPES = "dm, db = descente.gradient(m, b, x, y)\n"


def verdict(name, body):
    sheet = SHEETS[name]
    header = re.search(f"def {sheet.exercise['function']}.*", sheet.starter)[0]
    code = f"import descente, numpy as np\n{header}\n{textwrap.indent(body, ' ')}"
    result = cells.output({"code": code, "exercise": sheet.exercise})
    assert result["failure"] is None
    return result["verdict"]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("ecarts", "return [yi - m * xi - b for xi, yi in zip(x, y)]"),
        ("ecarts", "return (y[i] - m * x[i] - b for i in range(len(x)))"),
        ("ecarts", "y -= m * x + b\nreturn y"),
        ("erreur", "t = 0\nfor a, c in zip(x, y):\n t += (m * a + b - c) ** 2\nreturn t / len(x)"),
        ("erreur", f"{GAPS}print(e)\nreturn e @ e / e.size"),
        ("inclinaison", "f = descente.erreur\nreturn (f(m+.1, b, x, y) - f(m-.1, b, x, y)) / .2"),
        ("gradient", f"{GAPS}return -2 * np.array([x @ e, e.sum()]) / len(x)"),
        ("un-pas", f"{SLOPES}return [m - taux * dm, b - taux * db]"),
        (
            "limite",
            "t = 0.01\nwhile descente.descendre(x, y, t, 0).etat != 'diverge': t *= 1.01\nreturn t",
        ),
        ("directe", "return np.polyfit(x, y, 1)"),
    ],
)
def test_any_correct_answer_passes(name, body):
    assert verdict(name, body)["passed"]


@pytest.mark.parametrize(
    ("name", "body", "diagnosis"),
    [
        ("erreur", f"{GAPS}return sum(v * v for v in e)", "la somme des carrés"),
        ("erreur", f"{GAPS}return np.abs(e).mean()", "valeur absolue"),
        ("erreur", f"{GAPS}return e.mean() ** 2", "carré de la moyenne"),
        ("erreur", f"{GAPS}print((e ** 2).mean())", "Remplacez `print` par `return`"),
        ("erreur", f"{GAPS}(e ** 2).mean()", "manque un `return`"),
        ("erreur", f"{GAPS}return (e ** 2).mean", "manque des parenthèses"),
        ("gradient", f"{GAPS}return -2 * x * e, -2 * e", "une somme ou une moyenne"),
        ("ecarts", "for a, c in zip(x, y): return c - m * a - b", "dans une boucle"),
        ("limite", "return 1.05 * descente.taux_limite(x)", "pas à 2\u00a0% près"),
        ("standardiser", "return descente.descendre(x, y, 0.4, 30).m[-1], 0", "immense"),
        ("erreur", "return 7.0", "toujours la même chose"),
        ("erreur", "return '2.0'", "doit renvoyer un nombre"),
        ("erreur", "return [1, [2, 3]]", "doit renvoyer un nombre"),
        ("gradient", f"{SLOPES}return -dm, -db", "signe est inversé"),
        ("gradient", f"{SLOPES}return dm / 2, db / 2", "facteur 2"),
        ("gradient", f"{SLOPES}return db, db", "manque xᵢ"),
        ("gradient", f"{SLOPES}return db, dm", "échangé m et b"),
        ("gradient", f"{SLOPES}return dm", "2 nombres, et non un seul nombre"),
        ("un-pas", f"{SLOPES}return m + taux * dm, b + taux * db", "montez au lieu"),
        ("un-pas", f"{SLOPES}return m - dm, b - db", "oublié le taux"),
        ("un-pas", f"{SLOPES}m -= taux * dm\n{SLOPES}return m, b - taux * db", "nouveau m"),
        ("standardiser", "return descente.ajuster((x - x.mean()) / x.std(), y)", "pas reconverti"),
    ],
)
def test_a_mistake_is_named_with_a_small_counter_example(name, body, diagnosis):
    result = verdict(name, body)
    assert not result["passed"]
    assert diagnosis in result["message"]
    assert result["example"]["got"] != result["example"]["expected"]
    assert len(result["example"]["call"]) < 70


def test_an_unknown_mistake_gets_the_input_and_both_values():
    assert verdict("erreur", f"{GAPS}return (e ** 4).mean()")["example"] == {
        "call": "erreur(2, 1, [1, 2, 3], [4, 4, 9])",
        "expected": "2",
        "got": "6",
    }


def test_memorising_the_counter_examples_does_not_pass():
    known = {}
    for _ in range(12):
        result = verdict("predire", f"return {known}.get((m, b, x), 0)")
        assert not result["passed"]
        example = result["example"]
        known[eval(example["call"].removeprefix("predire"))] = float(example["expected"])


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("def predire(m, b, x): return mx + b", "écrivez `m * x`"),
        ("def predire(m, b, x): return mean(x)", "écrivez `np.mean`"),
        ("def predire(m, b, x): return m - b.conjugate", "manque des parenthèses"),
        ("def predire(m, b, x):\n for i in 3: pass", "range(n)"),
        ("def predire(m, b, x): return un_pas()", "une autre cellule"),
        ("def prediction(m, b, x): ...\npredire(1, 2, 3)", "doit s’appeler `predire`"),
        ("import descente\nz = ...\ndescente.ajuster(z, [1])", "points de suspension"),
    ],
)
def test_an_error_during_a_check_gets_advice_that_helps(code, advice):
    request = {"code": code, "others": ["def un_pas(): ..."]}
    request["exercise"] = SHEETS["predire"].exercise
    result = cells.output(request)
    assert advice in (result["failure"] or result["verdict"]["failure"])["explanation"]


def test_leftover_dots_are_not_blamed_for_another_fault():
    code = "import descente\nz = ...\ndescente.ajuster([1, 2], [1])"
    failure = cells.output({"code": code})["failure"]
    assert "même longueur" in failure["message"]
    assert "points de suspension" not in failure["explanation"]


def test_a_mistake_is_named_even_where_it_gives_nan():
    sheet = SHEETS["directe"]
    flat = "meilleure_droite([1, 2, 3], [4, 4, 4])"
    exercise = sheet.exercise | {"trials": [*sheet.exercise["trials"], flat]}
    for message, source in exercise["mistakes"]:
        request = {"code": f"import numpy as np\n{source}", "exercise": exercise}
        assert cells.output(request)["verdict"]["message"] == message
