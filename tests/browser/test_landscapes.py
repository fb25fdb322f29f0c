"""The applets paysage, pas-a-pas and ravin."""

import numpy as np
import pytest
from playwright.sync_api import expect

from descente import descendre, erreur, gradient, moindres_carres
from tests.browser.student import PHONE, Applet, centre
from tests.browser.waits import open_ready


@pytest.fixture
def data(houses):
    return houses[0] / 100, houses[1]


def test_the_three_pictures_of_a_line_move_together(page, houses):
    open_ready(page)
    applet = Applet(page, "paysage")
    gestures = [
        lambda: applet.drag("sur la carte", -40, 30),
        lambda: applet.drag("gauche", 0, 20),
        lambda: applet.drag("sous le relief", -30, 0),
        lambda: applet.handle("sur la carte").press("Shift+ArrowRight"),
        lambda: applet.handle("sous le relief").press("PageDown"),
        lambda: applet.handle("droit de").press("PageUp"),
        lambda: applet.element.locator(".map canvas").click(position={"x": 60, "y": 150}),
        lambda: applet.type("m", "1 000,4"),
    ]
    for gesture in gestures:
        before = applet.pictures()
        gesture()
        m, b, error = applet.numbers("m", "b", "erreur")
        assert error == pytest.approx(erreur(m, b, *houses))
        assert all(now != then for now, then in zip(applet.pictures(), before, strict=True))
    for name, value in zip("mb", moindres_carres(*houses), strict=True):
        applet.type(name, str(value))
    applet.says("au fond")


def test_the_relief_turns_and_the_line_stays(page):
    open_ready(page)
    applet = Applet(page, "paysage")
    *flat, relief = applet.pictures()
    angle = applet.state()["angle"]
    x, y = centre(applet.element.locator(".relief canvas"))
    page.mouse.move(x, y - 150)
    page.mouse.down()
    page.mouse.move(x + 100, y - 150, steps=3)
    page.mouse.up()
    applet.press("Nombres")
    applet.element.get_by_label("Tourner le relief").press("ArrowLeft")
    assert applet.state()["angle"] == angle + 45
    assert applet.pictures()[:2] == flat
    assert applet.pictures()[2] != relief


def check_step(applet, data):
    step, rate = applet.numbers("pas", "taux")
    run = descendre(*data, rate, int(step) + 1, applet.state()["start"])
    dm, db = gradient(run.m[-2], run.b[-2], *data)
    names = "m b dm db pas-m pas-b m-suivant b-suivant erreur erreur-suivante"
    assert applet.numbers(*names.split()) == pytest.approx(
        [
            *(run.m[-2] / 100, run.b[-2], dm / 100, db, -rate * dm / 100, -rate * db),
            *(run.m[-1] / 100, run.b[-1], *run.erreur[-2:]),
        ]
    )
    return step


def test_a_tap_places_the_guess_and_the_centre_of_the_map_is_a_bad_one(new_page):
    page = new_page(**PHONE)
    open_ready(page)
    applet = Applet(page, "pas-a-pas")
    applet.press("Tâter m")
    applet.press("Tâter b")
    middle = centre(applet.element.locator(".map canvas"))
    page.touchscreen.tap(*middle)
    applet.settle()
    assert centre(applet.handle("Votre pari")) == pytest.approx(middle, abs=3)
    applet.press("Lever le brouillard")
    applet.says("Le fond était ailleurs")


def test_each_step_shows_its_arithmetic(page, data):
    open_ready(page)
    applet = Applet(page, "pas-a-pas")
    start = applet.state()["start"]
    for name, (dm, db) in {"m": (1000, 0), "b": (0, 1000)}.items():
        before = applet.pictures()
        applet.press(f"Tâter {name}")
        change = erreur(start[0] + dm, start[1] + db, *data) ** 0.5 - erreur(*start, *data) ** 0.5
        assert applet.numbers(f"effet-{name}", "pas") == pytest.approx([change, 0])
        assert applet.pictures() != before
    for button, step in [("Un pas", 1), ("Un pas", 2), ("Reculer", 1)]:
        applet.press(button)
        assert check_step(applet, data) == step
    applet.drag("Point de départ", 150, -80)
    applet.handle("Point de départ").press("Shift+ArrowRight")
    assert check_step(applet, data) == 0
    assert (np.array(applet.state()["start"]) > start).all()
    applet.drag("Votre pari", -30, -30)
    dragged = applet.state()["hunch"]
    applet.handle("Votre pari").press("PageUp")
    hunch = applet.state()["hunch"]
    assert hunch[1] > dragged[1]
    foggy = applet.pictures()
    applet.press("Lever le brouillard")
    applet.settle()
    assert applet.pictures() != foggy
    applet.says("Le fond était ailleurs")
    assert applet.numbers("ecart-pari") == pytest.approx([erreur(*hunch, *data) ** 0.5])
    applet.type("b", "−1 000,5")
    applet.type("pas", "100")
    assert check_step(applet, data) == 100
    applet.press("Lancer")
    applet.says("Vous êtes au fond")
    expect(applet.element.get_by_role("button", name="Lancer")).to_be_visible()
    check_step(applet, data)
    m, b = applet.numbers("m", "b")
    assert (100 * m, b) == pytest.approx(moindres_carres(*data), abs=2000)


def test_only_the_unit_decides_which_descent_arrives(page, houses):
    open_ready(page)
    applet = Applet(page, "ravin")
    x, y = houses
    [start] = applet.numbers("b-m2")
    slider, statuses = applet.handle("Nombre de pas"), applet.element.locator("[data-says]")
    for gesture, step, expected in [
        (lambda: slider.press("ArrowRight"), 1, ["en route", "en route", "arrivée"]),
        (lambda: applet.type("pas", "30"), 30, ["enlisée", "en route", "arrivée"]),
        (lambda: applet.drag("Nombre de pas", 400, 0), 300, ["enlisée", "arrivée", "arrivée"]),
    ]:
        gesture()
        expect(statuses).to_have_text(expected)
        units = {"m2": x, "centaines": x / 100, "reduite": (x - x.mean()) / x.std()}
        for name, scaled in units.items():
            rate, m, b = applet.numbers(f"taux-{name}", f"m-{name}", f"b-{name}")
            run = descendre(scaled, y, rate, step, (0, start))
            assert m * x + b == pytest.approx(run.m[-1] * scaled + run.b[-1])
    applet.says("l’erreur ne baisse presque plus")
