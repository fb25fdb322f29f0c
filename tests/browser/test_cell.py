import json

import pytest
from playwright.sync_api import expect

from tests.browser.student import Applet, Cell, hold_back, open_ready, python_is

SANDBOX = "bac-a-sable.html"
KEY = "descente:/depot/:bac-a-sable.md#mon-programme"


@pytest.fixture
def cell(page):
    open_ready(page, SANDBOX)
    return Cell(page)


def test_an_edited_numpy_cell_runs_under_pyodide(cell):
    code = "import sys, numpy as np\nprint(sys.platform, np.__version__)\nnp.arange(4) ** 2"
    assert cell.run(code) == "emscripten 2.6.0\narray([0, 1, 4, 9])\n"


def test_an_error_shows_its_line_and_text_stays_text(cell):
    tag = "<img src=x onerror=alert(1)>"
    output = cell.run(f"print('{tag}')\nraise ValueError('{tag}')", until="error")
    assert output.startswith(f"{tag}\nErreur à la ligne 2")
    assert output.endswith(f"ValueError: {tag}\n")
    expect(cell.output.locator("img")).to_have_count(0)


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "sum(range(10**12))",
    ],
)
def test_stop_ends_any_loop_and_the_next_run_works(cell, host, code):
    downloads = len(host.requests)
    cell.run(f"print('début')\n{code}", until="running")
    expect(cell.output).to_have_text("début")
    cell.press("Arrêter")
    cell.reaches("stopped")
    expect(cell.editor).to_contain_text(code.splitlines()[-1])
    assert cell.run("6 * 7") == "42\n"
    assert [path for path in host.requests[downloads:] if path.endswith(".pack")] == []


def test_a_flood_keeps_its_start_and_its_end(cell):
    output = cell.run("for i in range(100_000): print(i)")
    assert output.startswith("0\n1\n")
    assert output.endswith("\n99999\n")
    assert "Sortie coupée" in output
    assert len(output) < 25_000
    cell.run("while True: print(1)", until="running")
    expect(cell.output).to_contain_text("Sortie coupée")
    cell.press("Arrêter")
    cell.reaches("stopped")


def test_python_comes_back_after_a_crash(cell, problems):
    assert "redémarre" in cell.run("import os; os._exit(0)", until="error")
    assert cell.run("6 * 7") == "42\n"
    problems[:] = [problem for problem in problems if "exit(0)" not in problem]


def test_applets_answer_while_a_cell_is_stuck(page):
    open_ready(page)
    cell = Cell(page)
    cell.run("import descente; descente.erreur = None\nwhile True: pass", until="running")
    applet = Applet(page, "droite")
    [before] = applet.numbers("erreur")
    applet.drag("gauche", 0, 60)
    assert applet.numbers("erreur")[0] < before
    cell.reaches("running")


def test_a_run_asked_for_too_early_waits_and_can_be_withdrawn(page, host):
    release = hold_back(host, "numpy")
    page.goto(SANDBOX)
    cell = Cell(page)
    expect(cell.output).to_contain_text("150 m²")
    cell.run("while True: pass", until="waiting")
    cell.press("Arrêter")
    cell.reaches("stopped")
    assert cell.run("6 * 7", until="waiting") == ""
    python_is(page, "loading")
    release()
    cell.reaches("done")
    expect(cell.output).to_have_text("42")


def test_keyboard_only(cell, page):
    cell.editor.fill("")
    page.keyboard.type("for n in [2]:\nprint(n, 's f / p . ,')")
    page.keyboard.press("Control+Enter")
    expect(cell.output).to_have_text("2 s f / p . ,")
    expect(cell.element.get_by_text("Échap puis Tab")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.type("sfnp")
    expect(page.get_by_role("button", name="Exécuter")).to_be_focused()
    assert page.url.endswith(SANDBOX)


def test_code_survives_a_reload_and_a_reset_can_be_undone(page):
    page.goto(SANDBOX)
    cell = Cell(page)
    cell.editor.fill("à_moi = 1")
    page.reload()
    expect(cell.editor).to_have_text("à_moi = 1")
    expect(cell.output).to_be_empty()
    cell.press("Réinitialiser")
    expect(cell.editor).to_contain_text("import numpy")
    cell.press("Rétablir")
    page.reload()
    expect(cell.editor).to_have_text("à_moi = 1")


def test_version_1_of_saved_code_opens_whatever_the_starter_has_become(page):
    record = json.dumps({"version": 1, "code": "gardé = 1", "starter": "an older example"})
    page.add_init_script(f"localStorage.setItem({json.dumps(KEY)}, {json.dumps(record)})")
    page.goto(SANDBOX)
    expect(Cell(page).editor).to_have_text("gardé = 1")


def test_tabs_share_their_code_and_other_copies_of_the_site_do_not(page, host):
    twin, other = page.context.new_page(), page.context.new_page()
    page.goto(SANDBOX)
    twin.goto(SANDBOX)
    Cell(page).editor.fill("partagé = 1")
    expect(Cell(twin).editor).to_have_text("partagé = 1")
    other.goto(f"{host.origin}/autre/{SANDBOX}")
    expect(Cell(other).editor).to_contain_text("import numpy")


def test_blocked_storage_is_reported_and_the_cell_still_runs(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    page.goto(SANDBOX)
    cell = Cell(page)
    assert cell.run("6 * 7") == "42\n"
    expect(cell.element.get_by_role("alert")).to_contain_text("n’enregistre pas")


def test_a_cell_cannot_reach_the_sites_storage(cell):
    assert "SecurityError" in cell.run("import js; js.indexedDB.open('x')", until="error")
