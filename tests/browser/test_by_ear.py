"""What a screen reader says after each move, and the tone that follows the error."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from descente import erreur, moindres_carres
from tests.browser.student import PHONE, Applet
from tests.browser.waits import open_ready

RECORD = """() => {
    [window.said, window.keys] = [[], []];
    addEventListener("keydown", () => keys.push(performance.now()), true);
    for (const region of document.querySelectorAll("lesson-applet [aria-live=polite]")) {
        new MutationObserver(() => said.push(region.textContent))
            .observe(region, { childList: true, subtree: true, characterData: true });
    }
}"""
WIRETAP = """window.OscillatorNode = class extends OscillatorNode {
    constructor(...given) { super(...given); window.wave = this; }
}"""
# The oscillator's own frequency, once it has stopped gliding.
HERTZ = """async () => {
    const until = wave.context.currentTime + 0.25;
    while (wave.context.currentTime < until) await new Promise(requestAnimationFrame);
    return wave.frequency.value;
}"""


def test_each_move_says_the_error_and_its_direction_once(page):
    open_ready(page)
    Applet(page, "apprendre").says("a trouvé sa place")
    expect(page.locator(".applet-voice:not(:empty)")).to_have_count(0)
    page.evaluate(RECORD)
    for name, control, key in [
        ("droite", "Hauteur", "ArrowUp"),
        ("ecarts", "gauche", "ArrowUp"),
        ("parabole", "Pente m", "ArrowRight"),
        ("paysage", "sur la carte", "ArrowDown"),
        ("pas-a-pas", None, "Enter"),
        ("taux", "Taux", "PageUp"),
    ]:
        applet = Applet(page, name)
        [before] = applet.numbers("ecart")
        page.evaluate("said.length = keys.length = 0")
        (applet.handle(control) if control else applet.element.locator(".primary")).first.focus()
        for _ in range(5):
            page.keyboard.press(key)
        [after] = applet.numbers("ecart")
        trend = "en baisse" if after < before else "en hausse"
        number = re.escape(applet.data("ecart").text_content())
        voice = applet.element.locator(".applet-voice")
        expect(voice).to_have_text(re.compile(rf"^Écart typique[^:]*: {number}\$, {trend}\."))
        # A slow machine may rest between two keys, and each rest is rightly told.
        rests = sum(np.diff(page.evaluate("keys")) > 250)
        assert 1 <= len(page.evaluate("said")) <= 1 + max(1, rests), name

    still = page.locator("lesson-applet[data-still]").first
    caption = still.locator("figcaption").text_content()
    expect(still.locator("canvas").first).to_have_accessible_name(caption)


def test_the_tone_leads_to_the_bottom(new_page, houses):
    page = new_page(**PHONE)
    open_ready(page)
    page.evaluate(f"void ({WIRETAP})")
    applet = Applet(page, "droite")
    best = moindres_carres(*houses)
    applet.type("m", f"{best[0]:.3f}")
    applet.type("b", f"{best[1] + 5000:.0f}")
    assert page.evaluate("window.wave") is None
    applet.press("Son")
    heard = []
    for _ in range(6):
        heard.append((*applet.numbers("erreur"), page.evaluate(HERTZ)))
        applet.handle("Hauteur").press("ArrowDown")
    errors, notes = zip(*heard, strict=True)
    assert max(errors) == pytest.approx(erreur(*best, *houses), rel=0.03)
    assert sorted(heard) == sorted(heard, key=lambda pair: pair[1])
    assert 0 < notes.index(min(notes)) < 5
    # Next to the bottom, where the error hardly moves, one key is still worth over a semitone.
    assert notes[0] / notes[1] > 1.06
    applet.press("Son")
    page.wait_for_function("wave.context.state === 'closed'")
