"""The two applets whose houses can be edited."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from descente import erreur, gradient, moindres_carres
from tests.browser.student import PHONE, Applet, centre, swipe
from tests.browser.waits import open_ready


def houses_in(applet):
    return np.array(applet.state()["houses"], dtype=float).T


def check_gaps(applet):
    x, y = houses_in(applet)
    state = applet.state()
    m, b = state["line"] or moindres_carres(x, y)
    gap = (y - m * x - b)[state["selected"]]
    error = erreur(m, b, x, y)
    assert applet.numbers("erreur", "erreur-moyenne", "ecart-point", "part") == pytest.approx(
        [error, y.var(), gap, 100 * gap**2 / (len(x) * error)]
    )
    return x, y


def drag_house(applet, rank, dx, dy):
    x, y = centre(applet.element.locator(".plot-pad").nth(rank))
    applet.page.mouse.move(x, y)
    applet.page.mouse.down()
    applet.page.mouse.move(x + dx, y + dy, steps=5)
    applet.page.mouse.up()


def test_gaps_follow_the_pointer(page, houses):
    open_ready(page)
    applet = Applet(page, "ecarts")
    assert np.array_equal(check_gaps(applet), houses)
    segments = applet.pictures()
    applet.press("Voir les carrés")
    applet.settle()
    assert all(now != before for now, before in zip(applet.pictures(), segments, strict=True))

    drag_house(applet, 0, 0, -190)
    x, y = check_gaps(applet)
    assert y[0] > 400_000
    assert np.array_equal(y[1:], houses[1][1:])
    applet.says("Une seule maison fait")
    assert applet.numbers("m-sans-elle") == pytest.approx(moindres_carres(x[1:], y[1:])[:1])

    applet.element.locator("canvas").first.click(position={"x": 280, "y": 220})
    assert len(check_gaps(applet)[0]) == 31
    applet.press("Retirer")
    assert np.array_equal(check_gaps(applet), (x, y))

    applet.drag("gauche", 0, -60)
    check_gaps(applet)
    applet.says("votre droite")
    applet.press("Meilleure droite")
    assert applet.state()["line"] is None


def test_gaps_follow_the_keyboard_and_the_fields(page, houses):
    open_ready(page)
    applet = Applet(page, "ecarts")
    house = applet.handle("Maison choisie")
    for key in ("Enter", "Shift+ArrowLeft", "PageDown"):
        house.press(key)
        applet.settle()
    assert (np.array(check_gaps(applet))[:, -1] < houses[:, -1]).all()
    house.press("Delete")
    assert len(check_gaps(applet)[0]) == 29
    typed = applet.element.locator("input[name=m]").input_value().replace(",", ".")
    assert [float(re.sub(r"\s", "", typed))] == pytest.approx(applet.numbers("m"))

    applet.type("rang", "2")
    applet.type("x", "80,5")
    applet.type("y", "9 000 000")
    x, y = check_gaps(applet)
    assert (x[1], y[1]) == (80.5, 9e6)
    box = applet.element.locator("canvas").first.bounding_box()
    assert box["y"] < centre(house)[1] < box["y"] + 20
    applet.type("m", "1000,5")
    check_gaps(applet)
    assert applet.state()["line"][0] == 1000.5


@pytest.mark.parametrize(
    ("name", "stories"),
    [
        ("ecarts", ["sont alignés", "même verticale", "Aucun point", "Un seul point"]),
        ("ressorts", ["détendus", "une seule verticale", "Aucun point", "une seule verticale"]),
    ],
)
def test_degenerate_arrangements_are_explained(new_page, name, stories):
    page = new_page(reduced_motion="reduce")
    open_ready(page)
    applet = Applet(page, name)
    if name == "ressorts":
        applet.press("Lâcher")
    for sales, story in zip(["aligned", "upright", "none", None], stories, strict=True):
        applet.choose(sales) if sales else applet.press("Ajouter")
        applet.says(story)
        applet.shown()
        expect(applet.data("erreur")).to_have_text("—" if sales == "none" else re.compile(r"^\d"))


def test_springs_pull_as_the_gradient_says_and_settle_on_the_best_line(page, houses):
    open_ready(page)
    applet = Applet(page, "ressorts")
    applet.drag("gauche", 0, 40)
    applet.handle("droit de").press("PageUp")
    (m, b), (x, y) = applet.state()["line"], houses
    dm, db = gradient(m, m * x.mean() + b, x - x.mean(), y)
    assert applet.numbers("force", "couple", "erreur") == pytest.approx(
        [-db, -dm, erreur(m, b, x, y)]
    )
    applet.press("Lâcher")
    applet.says("Elle oscille")
    applet.says("c’est la meilleure droite")
    assert applet.numbers("m", "b") == pytest.approx(moindres_carres(x, y), abs=0.05)

    drag_house(applet, 0, 0, -150)
    applet.drag("droit de", 0, 50)
    applet.says("Elle oscille")
    applet.says("c’est la meilleure droite")
    assert applet.numbers("m", "b") == pytest.approx(moindres_carres(*houses_in(applet)), abs=0.05)
    expect(applet.data("couple")).to_have_text("0")


def test_a_moving_line_does_not_overwrite_what_is_being_typed(page):
    open_ready(page)
    applet = Applet(page, "ressorts")
    applet.press("Nombres")
    applet.press("Lâcher")
    field = applet.element.locator("input[name=m]")
    field.fill("12")
    field.press_sequentially("34\n", delay=100)
    assert applet.state()["line"][0] == 1234


def test_a_finger_moves_a_house_and_scrolls_from_empty_space(new_page, houses):
    page = new_page(**PHONE)
    open_ready(page)
    applet = Applet(page, "ressorts")
    x, y = centre(applet.element.locator(".plot-pad").nth(18))
    assert swipe(page, x, y, 0, -40) == 0
    assert swipe(page, x + 120, y + 150, 0, -60) > 0
    assert np.flatnonzero(houses_in(applet)[1] != houses[1]).tolist() == [18]
