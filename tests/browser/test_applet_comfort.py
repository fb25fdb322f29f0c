"""What makes applets easy to live with: their size, their numbers, links, frames and fingers."""

import re

import numpy as np
import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from atelier.applets import scenes
from descente_site.toolchain import ROOT
from tests.browser.contents import APPLET_PAGES
from tests.browser.student import PHONE, Applet, centre, swipe
from tests.browser.waits import follow_link, open_ready, until

ON_ANY_DATA = [name for name in scenes.names() if scenes.takes_data(name)]
IN_THE_LESSON = [name for name in ON_ANY_DATA if name in APPLET_PAGES]
HEADER_HEIGHT = 48


def test_each_applet_fits_a_screen_and_shows_numbers_that_can_be_said(page):
    open_ready(page)
    for width, height in ((1366, 768), (390, 720)):
        page.set_viewport_size({"width": width, "height": height})
        for name in IN_THE_LESSON:
            applet = Applet(page, name)
            body = applet.element.locator(".applet")
            assert body.bounding_box()["height"] <= height - HEADER_HEIGHT, name
            for text in body.locator("data:visible").all_inner_texts():
                digits = re.sub(r"\D", "", text)
                assert len(digits) <= 6, (name, text)
                assert len(digits.strip("0")) <= 4, (name, text)
    ravine = Applet(page, "ravin")
    for title in ("En m²", "En centaines", "Standardisée"):
        ravine.press(title)
        ravine.settle()
        assert ravine.element.locator(".map:visible").bounding_box()["width"] > 300

    page.set_viewport_size({"width": 1280, "height": 720})
    for name in IN_THE_LESSON:
        applet = Applet(page, name)
        applet.enlarge()
        for part in applet.element.locator(".applet, [data-action=enlarge]").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        applet.press("Réduire")
        applet.has_shrunk()


def test_a_link_is_copied_at_each_press_and_going_back_keeps_changes(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    open_ready(page)
    applet = Applet(page, "droite")
    field, links = applet.element.locator(".link input"), [""]
    for _ in range(2):
        applet.drag("gauche", 0, 30)
        applet.press("Lien")
        expect(field).not_to_have_value(links[-1])
        expect(field).to_be_visible()
        links.append(field.input_value())
        until(page, lambda: page.evaluate("navigator.clipboard.readText()") == links[-1])
    latest = applet.numbers("m")

    follow_link(page, links[1])
    expect(applet.data("m")).not_to_have_attribute("value", f"{latest[0]:g}")
    applet.type("m", "777")
    page.evaluate("location.hash = document.querySelector('h2').id")
    page.go_back()
    page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done), 200))")
    assert applet.numbers("m") == [777]


def test_a_finger_that_scrolls_from_the_track_leaves_the_rate_alone(new_page):
    page = new_page(**PHONE)
    open_ready(page)
    applet = Applet(page, "taux")
    rate, slider = applet.numbers("taux"), applet.handle("Taux")
    x = slider.bounding_box()["x"] + 15
    assert swipe(page, x, centre(slider)[1], 2, -70) > 0
    assert applet.numbers("taux") == rate
    expect(applet.element.locator("[data-met], [data-won]")).to_have_count(0)
    slider.tap(position={"x": 15, "y": 22})
    assert applet.numbers("taux")[0] < 0.002
    expect(applet.element.locator("[data-won]")).to_have_count(1)
    assert swipe(page, x, centre(slider)[1], 140, 0) == 0
    assert applet.numbers("taux")[0] > 0.01


def test_the_manuals_frame_holds_a_whole_applet_and_lets_its_host_scroll(page, host):
    manual = (ROOT / "docs/enseigner.md").read_text(encoding="utf-8")
    iframe = re.sub("https://.*/descente/", host.url, re.search("<iframe.*</iframe>", manual)[0])
    course = f'{iframe}<div style="height: 3000px"></div>'
    page.route("**/moodle.html", lambda route: route.fulfill(body=course, content_type="text/html"))
    page.goto("moodle.html")
    frame = page.frames[1]
    frame.wait_for_selector(".applet canvas")
    applet = Applet(frame, "taux")
    for width in (390, 760, 1280):
        page.set_viewport_size({"width": width, "height": 1000})
        applet.settle()
        assert applet.element.evaluate("e => e.scrollHeight - e.clientHeight") == 0, width
    page.mouse.move(300, 200)
    page.mouse.wheel(0, 150)
    page.wait_for_function("scrollY === 150")

    page.set_viewport_size({"width": 390, "height": 1000})
    applet.unfold()
    last = applet.element.locator("[data-action=guess]").bounding_box()
    assert last["y"] + last["height"] <= applet.element.locator(".tools").bounding_box()["y"]


@pytest.mark.first_visit
def test_a_page_of_applets_on_a_falling_series_of_years(page, host, tmp_path):
    years = np.arange(1990, 2024)
    extents = 7e6 - 8e4 * (years - 1990) + 4e5 * np.sin(years)
    (tmp_path / "docs/donnees").mkdir(parents=True)
    rows = "".join(f"{year};{extent:.0f}\n" for year, extent in zip(years, extents, strict=True))
    (tmp_path / "docs/donnees/glace.csv").write_text(f"Année;Glace (km²)\n{rows}", "utf-8")
    names = ["apprendre", "droite", "parabole"]
    lines = [f'{{{{ applet {name} donnees="glace.csv" }}}}' for name in names]
    (tmp_path / "docs/index.md").write_text("\n\n".join(lines))
    config = "site_name: x\ntheme: {name: material, font: false}\nplugins: [descente]"
    (tmp_path / "mkdocs.yml").write_text(config)
    build(load_config(str(tmp_path / "mkdocs.yml")))
    host.folder = tmp_path / "site"
    best = np.polyfit(years, extents, 1)
    least = np.std(extents - np.polyval(best, years))
    open_ready(page)

    learner = Applet(page, "apprendre")
    learner.says("a trouvé sa place")
    assert learner.numbers("ecart") == pytest.approx([least], rel=1e-4)
    page.emulate_media(reduced_motion="reduce")
    page.mouse.move(*centre(learner.handle("gauche")))
    page.mouse.down()
    page.mouse.move(*np.add(centre(learner.handle("gauche")), (0, 150)), steps=3)
    learner.says("Lâchez")
    assert learner.numbers("ecart")[0] > 2 * least
    page.mouse.up()
    learner.says("a trouvé sa place")
    assert learner.numbers("ecart") == pytest.approx([least], rel=1e-4)

    line = Applet(page, "droite")
    line.drag("gauche", 0, -90)
    line.drag("droit de", 0, 90)
    m, b, error = line.numbers("m", "b", "erreur")
    assert error == pytest.approx(np.mean((extents - m * years - b) ** 2), rel=1e-5)
    line.press("Valider")
    assert line.numbers("meilleur-m") == pytest.approx(best[:1])
    assert re.search(r"Prédiction pour 20\d\d", line.shown()[0])

    parabola = Applet(page, "parabole")
    parabola.drag("Bout de la droite", 0, -30)
    for _ in range(26):
        parabola.handle("Pente m").press("ArrowRight")
    parabola.says("dessinent une parabole")
    parabola.type("m", "-95000")
    parabola.press("Voir la tangente")
    parabola.says("il faut augmenter m")
    errors = parabola.numbers("erreur")
    for button, story in {
        "Un pas trop long": "a monté",
        re.compile("^Un pas$"): "a baissé",
    }.items():
        parabola.press(button)
        parabola.says(story)
        errors += parabola.numbers("erreur")
    assert errors[2] < errors[0] < errors[1]
