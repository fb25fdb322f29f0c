"""A student at human pace, with a profile on disk: she reads for a minute, quits and comes back."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.own_data import fits, upload
from tests.browser.student import PHONE, Applet, Cell
from tests.browser.waits import BUILT, has_prepared, open_ready, page_says, patient
from tools import browser as browsers

# Longer than a service worker's idle life, the cells' rest, and every deadline of a storage call.
READING_SECONDS = 65


@pytest.mark.first_visit
def test_a_slow_reader_finds_her_work_and_her_python_again(playwright, host, tmp_path, problems):
    @contextlib.contextmanager
    def sitting():
        options = {"executable_path": browsers.on_path(), "args": browsers.ARGUMENTS, **PHONE}
        context = playwright.chromium.launch_persistent_context(
            tmp_path, base_url=host.url, reduced_motion="reduce", **options
        )
        context.on("weberror", lambda error: problems.append(str(error.error)))
        with contextlib.closing(context):
            yield patient(context).new_page()

    with sitting() as page:
        open_ready(page)
        page.wait_for_function(BUILT)
        page.locator("#q-pente label").nth(1).tap()
        has_prepared(page)
        page_says(page, "offline", "ready")
        open_ready(page, "exercices.html")
        Cell(page, "ex-predire").check("def predire(m, b, x): return m * x + b", "passed")

    host.unplug()
    with sitting() as page:
        open_ready(page)
        expect(page.locator("#q-pente input").nth(1)).to_be_checked()
        for _ in range(READING_SECONDS // 5):
            page.mouse.wheel(0, 700)
            page.wait_for_timeout(5000)
        page.request_gc()
        line = Applet(page, "droite")
        [before] = line.numbers("erreur")
        line.handle("gauche").press("ArrowDown")
        assert line.numbers("erreur") != [before]
        open_ready(page, "vos-donnees.html")
        upload(applet := Applet(page, "vos-donnees"), b"t;U\n1;2,5\n2;4\n4;9")
        fits(applet, [1, 2, 4], [2.5, 4, 9])
        open_ready(page, "exercices.html")
        expect(Cell(page, "ex-predire").element).to_have_attribute("data-verdict", "passed")
