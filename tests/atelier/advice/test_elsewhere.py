"""Code that comes from a notebook, a console, or a computer with more packages."""

import re
import sys

import numpy as np
import pytest

from atelier.advice import habits, modules
from descente import jeu
from descente_site.precompute import cells


def printed(result):
    return "".join(text for kind, text, _ in result["chunks"] if kind == "stdout")


@pytest.mark.parametrize(
    ("code", "named", "output"),
    [
        ("%matplotlib inline\nprint(1)", "carnets Jupyter", "1\n"),
        ("%pylab qt\nprint(mean([1, 2]))", "`%pylab`", "1.5\n"),
        ("%%time\n%time print(7 % 4)", "`%%time`", "3\n"),
        ("!ls\nprint((7\n%len('abcd')), '''\n!ls''')", "`!ls`", "3 \n!ls\n"),
        ("if 1:\n    !pip install -q numpy==2.0\nprint(1)", "`numpy` est déjà là", "1\n"),
        ("pip install absent\nprint(1)", "`absent` n’est pas disponible", "1\n"),
        (">>> m = 2\n>>> m * 3\n6", "l’invite", "6\n"),
        (">>> 1, 'é'  # deux\n(1, 'é')\n>>> print(2)\n2\n\nprint(3)", "l’invite", "1 é\n2\n3\n"),
        (">>> for i in [1 , 2]:\n...     print(i)\n...\n1\n2\n>>> i\n2", "l’invite", "1\n2\n2\n"),
    ],
)
def test_a_habit_is_named_and_its_repair_runs(code, named, output):
    result = cells.output({"code": code})
    assert result["repair"]["line"] == result["failure"]["line"]
    assert named in " ".join(result["repair"]["causes"])
    mended = cells.output({"code": result["repair"]["code"]})
    assert (printed(mended), mended["failure"], mended["repair"]) == (output, None, None)


@pytest.mark.parametrize("code", ['"""\n>>> 1\n1\n"""\nif', "!import math", "%m = 2", "%print(1)"])
def test_what_only_looks_like_a_habit_is_not_named_as_one(code):
    assert cells.output({"code": code})["repair"] is None


@pytest.fixture
def advice(monkeypatch):
    def advice(code, absent):
        for name in absent:
            monkeypatch.setitem(sys.modules, name, None)
        for module in (habits, modules):
            monkeypatch.setattr(module, "importable", lambda name: name not in absent)
        return cells.output({"code": code})["failure"]["explanation"]

    return advice


def test_only_what_can_be_imported_is_offered(advice):
    assert "matplotlib.pyplot" in advice("import turtle", ["turtle"])
    assert "fenêtre" in advice("import turtle", ["turtle"])
    assert "matplotlib" not in advice("import seaborn", ["seaborn", "matplotlib"])
    assert "`sympy`" in advice("import torch", ["torch"])
    assert "`sympy`" not in advice("import torch", ["torch", "sympy"])
    assert "`numpy`" in advice("import nunpy", [])
    assert "ne contient pas de module" in advice("import json.rien", [])


@pytest.fixture
def instead_of(advice):
    """The variables left by the lines that the message gives, run on Anscombe's first set."""

    def instead_of(code, **more):
        text = advice(code, ["pandas", "scipy", "sklearn"])
        blocks = [part for part in text.split("`")[1::2] if "\n" in part]
        assert max(len(line) for block in blocks for line in block.splitlines()) <= 38
        x, y = [*jeu("anscombe").values()][:2]
        names = {"np": np, "x": x, "X": x[:, None], "y": y} | more
        exec("".join(blocks), names)
        return names

    return instead_of


# As R's lm gives them for that set.
SLOPE, INTERCEPT, R_SQUARED = 0.5000909, 3.0000909, 0.6665425
SLOPE_ERROR, INTERCEPT_ERROR = 0.1179055, 1.1247468


def test_scipys_fits(instead_of):
    got = instead_of("from scipy import stats\nstats.linregress(x, y)")
    assert [got["m"], got["b"], got["r"] ** 2] == pytest.approx([SLOPE, INTERCEPT, R_SQUARED])
    got = instead_of("from scipy.optimize import curve_fit")
    assert [got[name] for name in ("m", "b", "u_m", "u_b")] == pytest.approx(
        [SLOPE, INTERCEPT, SLOPE_ERROR, INTERCEPT_ERROR]
    )


def test_scipys_odeint(instead_of):
    t = np.linspace(0, 3, 300)
    got = instead_of(
        "from scipy.integrate import odeint", f=lambda y, _: [y[1], -y[0]], y0=[0, 1], t=t
    )
    assert got["y"][:, 0] == pytest.approx(np.sin(t), abs=1e-4)


def test_a_replacement_is_only_offered_for_what_the_program_calls(advice):
    assert "polyfit" not in advice("from scipy import signal\nsignal.bode(1)", ["scipy"])
    assert "retirer" in advice("import scipy.stats\nprint(1)", ["scipy"])
    assert "retirer" not in advice("import scipy.stats\nscipy.stats", ["scipy"])
    assert "retirer" not in advice("from scipy import *\nprint(pi)", ["scipy"])


def test_scikit_learns_fit_and_scores(instead_of):
    got = instead_of(
        "from sklearn.linear_model import LinearRegression\n"
        "from sklearn.metrics import mean_squared_error, r2_score"
    )
    assert [*got["coef"], got["intercept"], got["r2"]] == pytest.approx(
        [SLOPE, INTERCEPT, R_SQUARED]
    )
    assert 11 * got["mse"] == pytest.approx(13.76269)


def test_scikit_learns_data(instead_of):
    got = instead_of(
        "from sklearn.datasets import make_regression\n"
        "from sklearn.model_selection import train_test_split"
    )
    assert (got["X_train"].shape, got["y_test"].shape) == ((75, 1), (25,))
    assert np.polyfit(got["X_train"][:, 0], got["y_train"], 1)[0] == pytest.approx(40, abs=3)
    assert sorted([*got["y_train"], *got["y_test"]]) == sorted(got["y"])


def test_pandas_reading(advice, houses):
    text = advice("import pandas as pd\ndf = pd.read_csv('maisons.csv')", ["pandas"])
    lines = re.search(r"`(from descente[^`]*)`", text)[1]
    lines = lines.replace("fichier", "maisons").replace("colonne", "superficie")
    assert printed(cells.output({"code": f"{lines}print(x.sum())"})) == f"{houses[0].sum()}\n"
