"""What the tests of « Vos données » share."""

import contextlib

import numpy as np
import pytest
from playwright.sync_api import TimeoutError as WaitedInVain

from tests.browser.storage import stored_files
from tests.browser.student import Applet
from tests.browser.waits import open_ready

PAGE = "vos-donnees.html"
SHOWS = """([selector, numbers]) => Object.entries(numbers).every(([name, number]) => {
    const shown = document.querySelector(`${selector} data[data-name=${name}]`)?.value;
    return shown && Math.abs(shown - number) <= 1e-6 * Math.abs(number) + 1e-12;
})"""


def opened(page):
    page.emulate_media(reduced_motion="reduce")
    open_ready(page, PAGE)
    return Applet(page, "vos-donnees")


def upload(applet, content, name="mesures.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    applet.element.locator("[type=file]").set_input_files(file)


def paste(applet, text):
    applet.page.context.grant_permissions(["clipboard-write"])
    applet.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    applet.element.locator("textarea").press("Control+v")


def fits(applet, x, y):
    """Waits for this very fit, as the last table may have as many rows, then for its storage."""
    m, b = np.polyfit(x, y, 1).tolist()
    numbers = {"lignes": len(x), "m": m, "b": b}
    with contextlib.suppress(WaitedInVain):  # The assertion says what is on show.
        applet.page.wait_for_function(SHOWS, arg=[applet.selector, numbers])
    assert applet.numbers(*numbers) == pytest.approx([*numbers.values()])
    applet.shown()
    stored_files(applet.page)
