"""Lines and curves on « Vos données »."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from descente import jeu
from descente.epreuve import reservees
from tests.browser.own_data import PAGE, fits, opened, upload
from tests.browser.storage import stored_files
from tests.browser.student import Applet
from tests.browser.test_saved_work import SANDBOX, exported
from tests.browser.waits import hold_back

applet = pytest.fixture(opened)


def test_built_in_sets_are_fitted_and_tried_on_held_out_rows(applet, host):
    x, y = jeu("ames")["superficie"], jeu("ames")["prix"]
    fits(applet, x, y)
    held = reservees(len(x))
    line = np.polyval(np.polyfit(x[~held], y[~held], 1), x[held])
    gaps = [np.sqrt(np.mean((y[held] - guess) ** 2)) for guess in (line, y[~held].mean())]
    assert applet.numbers("ecart-droite", "ecart-moyenne") == pytest.approx(gaps)
    applet.drag("Valeur de x", 60, 0)
    applet.type("x", "1 000,5")
    assert applet.numbers("prediction") == pytest.approx([np.polyval(np.polyfit(x, y, 1), 1000.5)])
    applet.says("extrapolation")

    applet.element.get_by_label("Données", exact=True).select_option("anscombe")
    applet.settle()
    expect(applet.element.locator(".trial")).to_be_hidden()
    expect(applet.element.locator(".no-trial")).to_be_visible()
    applet.page.emulate_media(reduced_motion="no-preference")
    for axis in "xy":
        applet.element.get_by_label(f"Colonne {axis}").select_option(f"{axis}4")
    applet.says("descente est en cours")
    applet.press("Pause")
    applet.type("pas", "1")
    slope = np.polyfit(jeu("anscombe")["x4"], jeu("anscombe")["y4"], 1)[0]
    assert applet.numbers("m") == pytest.approx([0.2 * slope])
    expect(applet.data("u-m")).to_have_text("…")
    applet.press("Revoir la descente")
    fits(applet, jeu("anscombe")["x4"], jeu("anscombe")["y4"])
    applet.says("meilleure droite")
    assert not [path for path in host.requests if re.search("-rest|/text|/workbook", path)]


@pytest.mark.first_visit
def test_one_tables_numbers_never_show_under_anothers_name(page, host):
    release = hold_back(host, "numpy")
    page.goto(PAGE)
    applet = Applet(page, "vos-donnees")
    applet.element.get_by_label("Colonne x").select_option("construction")
    expect(applet.data("m")).to_have_text("…")
    applet.element.get_by_label("Données", exact=True).select_option("galton")
    expect(applet.element.locator(".axes")).to_be_hidden()
    release()
    fits(applet, *list(jeu("galton").values())[:2])
    applet.press("Réinitialiser")
    fits(applet, jeu("ames")["superficie"], jeu("ames")["prix"])


def test_dates_and_a_labs_results_and_the_other_applets(applet, page):
    upload(applet, b"jour;h\n01/03/2024;2 cm\n02/03/2024;4,5 cm\n04/03/2024;8 cm\n09/03/2024;18 cm")
    applet.press("(jour/mois/année)")
    x, y = np.array([0, 1, 3, 8]), np.array([2, 4.5, 8, 18])
    fits(applet, x, y)
    covariance = np.polyfit(x, y, 1, cov=True)[1]
    expected = [*np.sqrt(np.diag(covariance)), np.corrcoef(x, y)[0, 1] ** 2]
    assert applet.numbers("u-m", "u-b", "r2") == pytest.approx(expected)
    expect(applet.data("u-m")).to_have_text("1,974 ± 0,046 cm par jour")
    expect(applet.element.locator(".time")).to_contain_text("jours depuis le 1er mars 2024")
    expect(applet.data("m")).to_have_text("1,974")
    applet.element.locator("input[name=date]").fill("2024-04-01")
    assert applet.numbers("prediction") == pytest.approx([np.polyval(np.polyfit(x, y, 1), 31)])

    applet.element.get_by_label("Transformation de x").select_option("ln")
    fits(applet, np.log(x[1:]), y[1:])
    expect(applet.element.locator(".reasons")).to_contain_text("pas de logarithme")
    applet.element.get_by_label("Transformation de x").select_option("carre")
    applet.element.get_by_label("Passer par l’origine").check()
    assert applet.numbers("m") == pytest.approx(np.linalg.lstsq(x[:, None] ** 2, y)[0])

    applet.element.get_by_label("Ouvrir ces deux colonnes").select_option("ecarts")
    expect(page.locator("lesson-applet[name=ecarts] .plot-x-title").first).to_contain_text("Jour²")
    expect(page.get_by_text("ne tient pas compte de")).to_be_visible()


def test_a_curve_is_suggested_typed_weighted_misled_read_backwards_and_kept(applet, page):
    t = np.linspace(0, 10, 40)
    y = 3 * np.sin(2 * t) + np.random.default_rng(0).normal(0, 0.1, 40)
    upload(applet, "\n".join(["t (s),U (V)", *map("{:.6f},{:.6f}".format, t, y)]).encode())
    expect(applet.element.locator(".review")).to_contain_text("Sinusoïde")
    applet.press("Essayer")
    assert applet.numbers("p0", "p1") == pytest.approx([3, np.pi], rel=0.02)
    applet.element.locator("[name=model]").select_option("formule")
    applet.type("formula", "a/2t")
    applet.says("deux façons")
    applet.type("formula", "U = A sin(omega t)")
    expect(applet.element.locator(".formula")).to_have_text("U = A × sin(ω × t)")
    applet.type("p1", "7")
    applet.says("Pas de résultat")
    expect(applet.data("p1")).to_have_text("—")
    applet.press("Départ automatique")
    applet.unfold()
    applet.element.locator("[name=u]").select_option("La même partout")
    applet.type("constant", "0,02")
    applet.type("measured", "1")
    expect(applet.element).to_contain_text("7 valeurs en tout")
    stored_files(page)
    page.reload()
    expect(applet.element).to_contain_text("Les écarts dépassent vos incertitudes")
    assert applet.numbers("p0", "p1") == pytest.approx([3, 2], rel=0.02)
    applet.shown()
    page.goto(SANDBOX)
    choice = json.loads(exported(page))["files"]["choix"]
    assert (choice["formula"], choice["uncertainty"]) == ("U = A sin(omega t)", 0.02)


def test_a_column_that_becomes_x_is_no_longer_the_uncertainty(applet):
    upload(applet, b"a;b;c\n1;2;1\n2;5;3\n3;9;4\n4;10;9")
    fits(applet, [1, 2, 3, 4], [2, 5, 9, 10])
    applet.unfold()
    applet.element.locator("[name=u]").select_option("c")
    applet.element.get_by_label("Colonne x").select_option("c")
    expect(applet.element.locator(".equation")).to_contain_text(re.compile(r"× \W*c"))
    expect(applet.element.locator("[name=u] :checked")).to_have_text("Inconnue")
    fits(applet, [1, 3, 4, 9], [2, 5, 9, 10])
