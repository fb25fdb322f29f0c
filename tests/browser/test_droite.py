import numpy as np
import pytest
from playwright.sync_api import expect

from descente import erreur, moindres_carres
from lecon import data
from tests.browser.student import PHONE, Applet, centre, swipe
from tests.browser.waits import hold_back, open_ready, python_is


@pytest.fixture
def applet(page):
    open_ready(page)
    return Applet(page, "droite")


def checked_line(applet, houses):
    """The line on screen, once its error has been compared with native Python's."""
    m, b, error, gap = applet.numbers("m", "b", "erreur", "ecart")
    assert error == pytest.approx(erreur(m, b, *houses), rel=1e-12)
    assert gap == pytest.approx(error**0.5)
    assert "".join(applet.data("erreur").inner_text().split()) == f"{error:.0f}"
    return m, b


def test_dragging_tilts_and_moves_the_line(applet, houses):
    assert checked_line(applet, houses) == (0, round(houses[1].mean()))
    left, right = centre(applet.handle("gauche")), centre(applet.handle("droit de"))
    applet.drag("droit de", 30, -100)
    m, b = checked_line(applet, houses)
    assert m > 0
    assert centre(applet.handle("gauche")) == pytest.approx(left, abs=0.5)
    assert centre(applet.handle("droit de")) == pytest.approx((right[0], right[1] - 100), abs=0.5)

    applet.drag("Hauteur", 0, 60)
    lower_m, lower_b = checked_line(applet, houses)
    assert lower_m == m
    assert lower_b < b

    applet.drag("prédire", 100, 0)
    area, price = applet.numbers("x", "prediction")
    assert area > houses[0].mean()
    assert price == m * area + lower_b


def test_handles_stay_within_reach(applet, houses):
    applet.drag("gauche", 0, 500)
    applet.drag("Hauteur", 0, 500)
    checked_line(applet, houses)
    box = applet.element.locator("canvas").bounding_box()
    for name in ("gauche", "Hauteur", "droit de"):
        assert box["y"] <= centre(applet.handle(name))[1] <= box["y"] + box["height"]


def test_the_keyboard_does_all_that_a_drag_does(applet, houses):
    applet.handle("gauche").press("PageDown")
    m, b = checked_line(applet, houses)
    assert m > 0
    applet.handle("Hauteur").press("ArrowUp")
    assert checked_line(applet, houses)[1] > b

    applet.type("m", "1 200,5")
    applet.type("b", "−3000")
    assert checked_line(applet, houses) == (1200.5, -3000)
    expect(applet.element).to_contain_text("prix = 1 200,5 × superficie − 3 000")
    for text, complaint in [("douze", "en chiffres"), ("", "en chiffres"), ("1e99", "entre")]:
        applet.type("m", text)
        expect(applet.element.locator(".complaint").first).to_contain_text(complaint)
        assert checked_line(applet, houses) == (1200.5, -3000)


def test_committing_reveals_the_best_line_and_a_score_that_stays(applet, houses):
    expect(applet.data("meilleur-m")).to_have_count(0)
    applet.drag("gauche", 0, 80)
    applet.drag("droit de", 0, -50)
    guess = checked_line(applet, houses)
    applet.press("Valider ma droite")
    best = moindres_carres(*houses)
    assert applet.numbers("meilleur-m", "meilleur-b") == pytest.approx(best)
    applet.drag("droit de", 0, -80)
    flat, own, least = np.log(
        [erreur(*line, *houses) for line in ((0, houses[1].mean()), guess, best)]
    )
    assert applet.numbers("score") == [round(100 * (flat - own) / (flat - least))]
    assert flat > own
    seen = applet.pictures()
    applet.press("Tester d’autres maisons")
    applet.says("100 maisons jamais vues")
    unseen = np.array(data.default().unseen).T
    assert applet.numbers("ecart-test") == pytest.approx([erreur(*best, *unseen) ** 0.5])
    checked_line(applet, unseen)
    assert applet.pictures() != seen
    applet.press("Réinitialiser")
    assert checked_line(applet, houses)[0] == 0
    expect(applet.data("score")).to_have_count(0)


@pytest.mark.first_visit
def test_applets_are_drawn_and_the_line_moves_before_python_arrives(page, host, houses):
    release = hold_back(host, "wasm")
    page.goto("index.html")
    rates = Applet(page, "taux")
    expect(rates.element).to_contain_text("La descente converge.")
    applet = Applet(page, "droite")
    checked_line(applet, houses)
    before = applet.pictures()
    applet.drag("droit de", 0, -80)
    assert applet.pictures() != before
    expect(applet.data("erreur")).to_have_text("…")
    python_is(page, "loading")
    release()
    assert checked_line(applet, houses)[0] > 0


def test_a_finger_drags_a_handle_and_scrolls_anywhere_else(new_page, houses):
    page = new_page(**PHONE)
    open_ready(page)
    applet = Applet(page, "droite")
    x, y = centre(applet.handle("droit de"))
    assert swipe(page, x, y, 0, -56) == 0
    line = checked_line(applet, houses)
    assert line[0] > 0
    assert swipe(page, x, y + 80, 0, -56) > 0
    assert checked_line(applet, houses) == line
