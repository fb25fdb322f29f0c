import math
import re

import pytest
from playwright.sync_api import expect

from descente import descendre, taux_limite
from tests.browser.student import Applet, centre
from tests.browser.waits import follow_link, hold_back, open_ready, python_is, shows

# In the page, since the replay does not wait for a test that is slow to press again.
PLAY_A_MOMENT = """async (button) => {
    button.click();
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    const label = button.textContent;
    button.click();
    return label;
}"""


@pytest.fixture
def applet(page):
    open_ready(page)
    return Applet(page, "taux")


@pytest.fixture
def data(houses):
    return houses[0] / 100, houses[1]


def checked_rate(applet, data):
    """The rate on screen, once its descent has been compared with native Python's."""
    rate, steps, *end = applet.numbers("taux", "pas", "m", "b", "erreur")
    run = descendre(*data, rate, int(steps))
    assert end == pytest.approx([run.m[-1] / 100, run.b[-1], run.erreur[-1]], rel=1e-9)
    assert not re.search("NaN|Infinity|∞|undefined", applet.element.inner_text())
    return rate


def test_across_the_limit_convergence_turns_into_divergence(applet, data):
    limit = taux_limite(data[0])
    caption = applet.element.locator(".regime")
    stories = []
    while (rate := checked_rate(applet, data)) < 1.1 * limit:
        stories.append(caption.locator("b").inner_text())
        assert ("diverge" in stories[-1]) == (rate > limit)
        applet.handle("Taux").press("ArrowRight")
    assert list(dict.fromkeys(stories)) == [
        "La descente converge.",
        "La descente converge en oscillant.",
        "La descente diverge.",
    ]


def test_extreme_rates_stay_readable(applet, data):
    for text in ("1000", "1", "0,000000001"):
        applet.type("taux", text)
        assert checked_rate(applet, data) == float(text.replace(",", "."))
        assert len(applet.data("erreur").inner_text().strip()) < 16
    applet.type("taux", "0")
    expect(applet.element.locator(".rate").get_by_role("alert")).to_contain_text("entre")
    assert checked_rate(applet, data) == 1e-9


def test_a_challenge_counts_where_the_slider_is_released(applet, page, data):
    met = applet.element.locator("[data-met]")
    box, (_, y) = applet.handle("Taux").bounding_box(), centre(applet.handle("Taux"))
    page.mouse.move(box["x"] + box["width"] - 5, y)
    page.mouse.down()
    assert checked_rate(applet, data) == 1
    page.mouse.move(box["x"] + 5, y, steps=10)
    page.mouse.up()
    assert checked_rate(applet, data) == 0.001
    expect(met).to_have_text(["Avancer trop lentement"])
    for rate in ("0,29", "0,5"):
        applet.type("taux", rate)
        applet.settle()
    expect(met).to_have_count(3)
    applet.press("Réinitialiser")
    expect(met).to_have_count(0)


def test_three_runs_are_compared_at_most(applet):
    for rate in ("0,001", "0,01", "0,5"):
        applet.type("taux", rate)
        applet.press("Garder pour comparer")
    applet.type("taux", "0,2")
    kept = applet.element.locator(".kept .key")
    expect(kept).to_have_text(["α = 0,01 : trop lente", "α = 0,5 : diverge"])


def test_the_limit_is_marked_once_guessed(applet, data):
    mark = applet.element.locator(".ruler .limit")
    expect(mark).to_be_hidden()
    applet.type("taux", "0,3")
    applet.press("La limite est ici")
    limit = taux_limite(data[0])
    assert applet.numbers("limite-proposee", "limite") == pytest.approx([0.3, limit])
    ruler = applet.element.locator(".ruler").bounding_box()
    share = (centre(mark)[0] - ruler["x"]) / ruler["width"]
    assert share == pytest.approx(1 + math.log10(limit) / 3, abs=0.002)


def test_a_replay_goes_through_the_steps_and_ends_on_the_full_picture(applet, data):
    applet.type("taux", "0,35")
    applet.settle()
    whole = applet.pictures()
    player = applet.element.get_by_role("button", name="Voir au ralenti")
    assert player.evaluate(PLAY_A_MOMENT) == "Pause"
    assert applet.numbers("pas") < [10]
    checked_rate(applet, data)
    applet.press("Voir au ralenti")
    shows(applet.page, f"{applet.selector} [data-action=play]", "Pause")
    assert all(now != end for now, end in zip(applet.pictures(), whole, strict=True))
    expect(player).to_be_visible()
    assert applet.pictures() == whole


@pytest.mark.first_visit
def test_guessing_the_limit_before_python_arrives_keeps_the_first_frame(page, host):
    release = hold_back(host, "wasm")
    page.goto("index.html")
    applet = Applet(page, "taux")
    applet.press("La limite est ici")
    expect(applet.data("limite")).to_be_visible()
    assert "La descente converge." in applet.element.inner_text()
    python_is(page, "loading")
    release()


def test_a_challenge_that_a_link_shows_as_met_can_still_be_won(applet, new_page):
    applet.type("taux", "0,9")
    expect(applet.element.locator("[data-met]")).to_have_count(1)
    link, other = applet.link(), new_page()
    follow_link(other, link)
    mine = Applet(other, "taux")
    expect(mine.element.locator("[data-met]")).to_have_count(1)
    mine.settle()
    expect(mine.element.locator("[data-won]")).to_have_count(0)
    mine.type("taux", "0,8")
    expect(mine.element.locator("[data-won]")).to_have_count(1)
    other.goto("index.html")
    expect(mine.element.locator("[data-won]")).to_have_attribute("data-challenge", "diverging")
