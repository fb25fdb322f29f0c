"""What all the applets offer: reset, links, full screen, code, stillness."""

import inspect
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from atelier.applets import scenes
from tests.browser.contents import APPLET_PAGES
from tests.browser.student import PHONE, Applet, centre
from tests.browser.waits import follow_link, open_ready

# Made by past releases. Never regenerate them: they stand for stored ones.
STORED_LINKS = json.loads(Path(__file__).with_name("links_v1.json").read_bytes())
# Buttons to press and numbers to type that leave nothing as it opened. An applet that is not
# listed has its first control changed.
CHANGES = {
    "droite": [("m", "812,25"), ("b", "-7"), "Valider", ("query", "99"), ("m", "900"), "Tester"],
    "ecarts": ["Voir les carrés", "Ajouter", ("y", "2000000"), ("m", "10")],
    "ressorts": ["Retirer", ("x", "12,5"), ("b", "1000")],
    "parabole": [("m", "900"), "Voir la tangente", "Un pas trop long"],
    "paysage": [("m", "50"), ("angle", "133")],
    "pas-a-pas": [("m", "2000"), "Tâter m", "Tâter b", "Un pas", "Un pas", "Lever le brouillard"],
    "taux": [("taux", "0,002"), "La limite", ("taux", "0,34"), ("pas", "4")],
    "ravin": [("pas", "42")],
    "noms": [("taux-nombre", "0,3"), "Autres noms", ("debut", "Beau")],
    "biais": [("n-nombre", "300")],
    "degre": ["Autres points", ("degre-nombre", "9")],
}
WITHOUT_LINK = [name for name in scenes.names() if not scenes.load(name).STATE]


def each_applet(page):
    """Opens each page once, and goes through its applets."""
    for name, address in APPLET_PAGES.items():
        if not page.url.endswith(address):
            open_ready(page, address)
        yield name, Applet(page, name)


def change(applet, name):
    if name not in CHANGES:
        applet.element.locator(".plot-handle, .applet :is(input, select)").first.focus()
        for key in ("PageDown", "ArrowRight", "Space"):
            applet.page.keyboard.press(key)
        applet.element.scroll_into_view_if_needed()
        applet.settle()
        yield
    for action in CHANGES.get(name, []):
        applet.press(action) if isinstance(action, str) else applet.type(*action)
        applet.settle()
        yield


@pytest.mark.parametrize("name", [name for name in APPLET_PAGES if name not in WITHOUT_LINK])
def test_a_link_reopens_the_exact_state_in_another_profile(new_page, host, name):
    page = new_page(**PHONE)
    open_ready(page, APPLET_PAGES[name])
    applet = Applet(page, name)
    applet.unfold()
    opening = applet.shown()
    body = applet.element.locator(".applet")
    heights = {body.bounding_box()["height"]}
    heights |= {body.bounding_box()["height"] for _ in change(applet, name)}
    assert max(heights) - min(heights) < 1
    shown, state, link = applet.shown(), applet.state(), applet.link()
    assert shown != opening

    page.close()
    page = new_page(**PHONE)
    follow_link(page, link)
    expect(page.locator(f"#applet-{name}")).to_be_in_viewport()
    copy = Applet(page, name)
    copy.unfold()
    assert copy.shown() == shown
    assert copy.state() == state
    copy.press("Réinitialiser")
    assert copy.shown() == opening
    assert not [path for path in host.requests if "-rest" in path]


def test_stored_links_still_open_whole(page):
    for name, (fragment, state) in STORED_LINKS.items():
        follow_link(page, APPLET_PAGES[name] + fragment)
        expect(page.locator(f"#applet-{name}")).to_be_in_viewport()
        applet = Applet(page, name)
        assert applet.state().items() >= state.items()
        assert applet.state().get("felt", 2) == 2
        expect(applet.element.locator(".applet-warning")).to_be_empty()


def test_a_damaged_link_opens_the_default_and_says_so(page):
    open_ready(page)
    fragment, _ = STORED_LINKS["ecarts"]
    damaged = {
        fragment[:-9]: "ecarts",
        fragment.replace("ecarts", "ravin"): "ravin",
    }
    for link, name in damaged.items():
        applet = Applet(page, name)
        applet.unfold()
        opening = applet.shown()
        list(change(applet, name))
        page.goto(f"index.html{link}")
        warning = applet.element.get_by_text("Ce lien est incomplet ou abîmé")
        expect(warning).to_be_in_viewport()
        assert applet.shown() == opening
    # With even its name cut short, the page's first applet speaks.
    page.goto(f"index.html{fragment[:11]}")
    expect(page.locator(".applet-warning").first).to_contain_text("abîmé")
    expect(page.locator(".applet-warning").first).to_be_in_viewport()


def test_full_screen_fills_a_projector_and_drags_stay_true(page):
    page.set_viewport_size({"width": 1920, "height": 1080})
    for name, applet in each_applet(page):
        small = applet.element.locator("canvas").first.bounding_box()
        applet.enlarge()
        assert applet.element.locator("canvas").first.bounding_box()["width"] > small["width"]
        expect(applet.element.locator(".tools")).to_be_in_viewport(ratio=1)
        if name == "droite":
            before = centre(applet.handle("gauche"))[1]
            applet.drag("gauche", 0, 200)
            assert centre(applet.handle("gauche"))[1] == pytest.approx(before + 200, abs=1)
        page.keyboard.press("Escape")
        applet.has_shrunk()


def test_the_code_on_show_is_the_source(page):
    for name, applet in each_applet(page):
        applet.press("Voir le code")
        if name not in scenes.names():
            # A folded cell: test_experiment.py edits its code and sees the applet change.
            expect(applet.element.locator(".cm-content")).to_be_visible()
            continue
        sources = [inspect.getsource(function) for function in scenes.load(name).SHOWN]
        assert applet.element.locator("pre:visible").all_text_contents() == sources


def moves(page):
    """Whether it asks for 15 frames before it rests for 25. Seconds would depend on the load."""
    return page.evaluate(
        """async () => {
            const ask = requestAnimationFrame;
            let [count, still] = [0, 0];
            window.requestAnimationFrame = (callback) => {
                [count, still] = [count + 1, 0];
                return ask(callback);
            };
            while (count < 15 && still < 25) {
                await new Promise((resolve) => ask(resolve));
                still = document.querySelector("[data-pending]") ? 0 : still + 1;
            }
            window.requestAnimationFrame = ask;
            return count >= 15;
        }"""
    )


def test_idle_and_off_screen_applets_ask_for_no_frame(page):
    open_ready(page)
    Applet(page, "apprendre").says("a trouvé sa place")
    assert not moves(page)
    for name, button in [("ressorts", "Lâcher"), ("ravin", "Lancer")]:
        Applet(page, name).press(button)
        assert moves(page)
        page.evaluate("scrollTo(0, 0)")
        assert not moves(page)
        Applet(page, name)
        assert moves(page)


def test_with_reduced_motion_nothing_moves_by_itself(page):
    page.emulate_media(reduced_motion="reduce")
    open_ready(page)
    Applet(page, "apprendre").says("a trouvé sa place")
    assert not moves(page)
    springs = Applet(page, "ressorts")
    springs.press("Lâcher")
    assert not moves(page)
    assert "meilleure droite" in springs.shown()[0]
    ravine = Applet(page, "ravin")
    for step in (1, 2, 3, 5):
        ravine.press("Lancer")
        assert ravine.numbers("pas") == [step]
    assert not moves(page)
