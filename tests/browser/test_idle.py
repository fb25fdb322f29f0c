"""A phone has little memory: the lesson keeps no Python and no editor that it can do without."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import Cell
from tests.browser.test_runtime import pythons
from tests.browser.waits import BUILT, open_ready


@pytest.mark.first_visit
def test_a_figure_waits_for_its_code_to_be_opened_and_a_python_left_behind_ends(page):
    page.clock.install()
    with page.expect_worker(lambda worker: worker.url.startswith("data:")):
        open_ready(page)
    figure = page.locator("lesson-applet[data-still]").first
    figure.scroll_into_view_if_needed()
    page.wait_for_function(BUILT)
    expect(figure.locator("canvas")).to_be_visible()
    assert figure.locator(".cm-editor").count() == 0
    assert pythons(page) == 1
    assert Cell(page, figure.get_attribute("name")).run("6 * 7") == "42\n"

    cell = Cell(page, "calculer-une-erreur")
    assert cell.run("1 + 1") == "2\n"
    page.clock.fast_forward(60_000)
    assert page.evaluate("descenteStart.python.cells.ready")
    page.evaluate("scrollTo({ top: 0, behavior: 'instant' })")
    with page.workers[-1].expect_event("close"):
        page.clock.fast_forward(60_000)
    assert page.evaluate("descenteStart.python.applets.ready")
    assert cell.run("2 + 2") == "4\n"
