"""The screen and the paper draw the same kinds of trace, in the same colours."""

import io
import re
from typing import get_args

import pytest

from descente.dessin import papier
from descente.dessin.figure import Axe, Couleur, Figure, Genre, Trace
from descente_site.toolchain import SITE_JS


def test_the_screen_has_a_drawing_for_each_kind_and_no_other():
    script = (SITE_JS / "cells/figure.js").read_text(encoding="utf-8")
    table = re.search(r"^const KINDS = \{$(.*?)^\};$", script, re.S | re.M)[1]
    assert set(re.findall(r"^  (\w+): \{$", table, re.M)) == set(get_args(Genre))


def test_both_know_each_colour():
    sheets = "".join(file.read_text(encoding="utf-8") for file in SITE_JS.glob("*.css"))
    assert set(get_args(Couleur)) <= set(re.findall(r"--descente-([\w-]+):", sheets))
    assert set(get_args(Couleur)) <= papier.COULEURS.keys()


@pytest.mark.parametrize("kind", get_args(Genre))
def test_the_paper_draws_each_kind(kind):
    x, y = ([1], [2]) if kind == "repere" else ([0, 1, 2], [1, 3, 1])
    axis, picture = Axe("", (0, 4), graduations=[(1, "un")]), io.BytesIO()
    papier.enregistrer(Figure(axis, axis, [Trace(kind, x, y, "gradient")]), picture, "svg")
    assert papier.COULEURS["gradient"].encode() in picture.getvalue()
    assert b">un<" in picture.getvalue()
