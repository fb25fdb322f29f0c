from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.student import PHONE, Applet, Cell, centre
from tests.browser.waits import open_ready

SANDBOX = "bac-a-sable.html"


@pytest.fixture
def cell(page):
    open_ready(page, SANDBOX)
    return Cell(page)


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


def test_pasted_typography_is_named_and_repaired(cell):
    pasted = "taux\u00a0=\u202f0,01\nprint(‘a’, 3 × 2 − 1, taux, 'l’été − 0,01')"
    output = cell.run(pasted, until="error")
    for cause in ("guillemets", "insécable", "signes typographiques", "prend un point"):
        assert cause in output
    cell.press("Corriger mon code")
    expect(cell.output).to_have_text("a 5 0.01 l’été − 0,01")
    cell.editor.press("Control+z")
    assert cell.code() == pasted
    assert "la puissance s’écrit" in cell.run("x = 3\nx^2")
    cell.press("Corriger mon code")
    expect(cell.output).to_have_text("9")
    for name, value in {
        "autocorrect": "off",
        "autocapitalize": "off",
        "spellcheck": "false",
    }.items():
        expect(cell.editor).to_have_attribute(name, value)


def test_altgr_and_dead_keys_type_their_characters(cell, page):
    cell.editor.fill("")
    keys = page.context.new_cdp_session(page)
    alt, control_alt = 1, 3
    for modifiers in (alt, control_alt):
        for character, code in zip("[]{}#\\@", (53, 219, 52, 187, 51, 220, 48), strict=True):
            press = {"key": character, "modifiers": modifiers, "windowsVirtualKeyCode": code}
            page.evaluate("addEventListener('keydown', e => window.last = e, {capture: true})")
            keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **press})
            assert not page.evaluate("last.defaultPrevented")
            page.keyboard.insert_text(character)
    for composed in "^ê":
        keys.send("Input.imeSetComposition", {"text": "^", "selectionStart": 1, "selectionEnd": 1})
        page.keyboard.insert_text(composed)
    expect(cell.editor).to_have_text(2 * "[]{}#\\@" + "^ê")


def test_letters_never_reach_the_themes_shortcuts(page):
    page.goto("index.html")
    canvas = Applet(page, "droite").element.locator("canvas")
    for target in (canvas, page.locator(".answers input").first, Cell(page).editor):
        target.click(position={"x": 9, "y": 9})
        page.keyboard.type("sf/np.,")
        expect(page.locator("#__search")).not_to_be_checked()
    assert page.url.endswith("index.html")


def test_names_of_descente_and_numpy_are_completed(cell, page):
    for typed, completed in [
        ("from descente import moin", "from descente import moindres_carres"),
        ("np.linsp", "np.linspace"),
        ("taux_l", "taux_limite"),
    ]:
        cell.editor.fill("")
        page.keyboard.type(typed)
        last = completed.replace(".", " ").split()[-1]
        expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(last)
        page.keyboard.press("Tab")
        assert cell.code() == completed
    page.keyboard.type("; grad")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_be_visible()
    page.keyboard.press("Enter")
    assert cell.code() == "taux_limite; grad\n"
    cell.editor.fill("import math\n")
    page.keyboard.type("math.pi; x.me")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text("mean")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("listbox")).to_be_hidden()


def test_a_name_from_another_cell_is_recognised(page):
    open_ready(page)
    assert "une autre cellule" in Cell(page, "faire-des-pas").run("carres", until="error")


def test_the_code_downloads_as_a_script(page):
    page.goto(SANDBOX)
    cell = Cell(page)
    cell.editor.fill("print('é')")
    with page.expect_download() as saved:
        cell.press("Télécharger")
    assert saved.value.suggested_filename == "mon-programme.py"
    assert Path(saved.value.path()).read_bytes() == "print('é')\n".encode()


def test_tab_passes_through_a_cell_until_the_reader_chooses_to_edit(cell, page):
    code, run = cell.code(), cell.element.get_by_role("button", name="Exécuter")
    run.focus()
    for key in ("Shift+Tab", "ArrowDown", "Tab"):
        page.keyboard.press(key)
    expect(run).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(cell.element.get_by_text("Entrée : modifier")).to_be_visible()
    page.keyboard.press("Enter")
    assert cell.code() == code
    page.keyboard.press("Tab")
    assert len(cell.code()) == len(code) + 4
    for key in ("Shift+Tab", "Escape", "Tab", "Shift+Tab", "Tab"):
        page.keyboard.press(key)
    expect(run).to_be_focused()
    assert cell.code() == code


def test_code_is_written_and_checked_on_a_phone(new_page):
    page = new_page(**PHONE)
    open_ready(page, "exercices.html")
    cell, keys = Cell(page, "ex-gradient"), page.get_by_role("toolbar", name="Signes")
    cell.editor.fill("def gradient")
    for sign in "():":
        keys.get_by_role("button", name=sign, exact=True).tap()
    page.keyboard.type("\nreturn m, b")
    keys.get_by_role("button", name="vers la droite").tap()
    keys.get_by_role("button", name="vers la gauche").tap()
    expect(cell.editor).to_be_focused()
    expect(keys).to_be_in_viewport(ratio=0.99)
    page.keyboard.type("i")
    suggestions, check = page.get_by_role("listbox"), cell.element.get_by_text("Vérifier")
    expect(suggestions).to_be_in_viewport()
    box = suggestions.bounding_box()
    assert box["y"] + box["height"] <= check.bounding_box()["y"]

    check.evaluate("button => scrollBy(0, button.getBoundingClientRect().bottom - 640)")
    page.touchscreen.tap(*centre(check))
    expect(cell.output.locator(".box").first).to_be_in_viewport(ratio=0.99)
    expect(keys).to_have_count(0)
    assert cell.code() == "def gradient():\n    return m, bi"
    status, step, reset = map(cell.element.get_by_text, ("Terminé.", "Pas à pas", "Réinitialiser"))
    assert centre(step)[1] == centre(check)[1]
    assert centre(reset)[1] == pytest.approx(centre(status)[1], abs=1)


def test_a_run_is_walked_through_and_a_breakpoint_opens_it(cell):
    state, lit = cell.element.get_by_label("Variables"), cell.editor.locator(".current")
    code = "m = 0.0\nfor pas in range(3):\n    m += 0.5\n    {}\nprint([m for _ in 'ab'])"
    cell.editor.fill(code.format("pass"))
    cell.press("Pas à pas")
    expect(lit).to_have_text("m = 0.0")
    for button in ("Avancer", "Avancer", "Tour suivant"):
        cell.press(button)
    expect(lit).to_have_text("m += 0.5")
    expect(state.locator(".changed")).to_have_text(["m0.5", "pas1"])
    cell.press("Reculer")
    expect(state).to_contain_text("pas0")
    expect(cell.element).to_contain_text("Étape 5 sur 13")
    assert cell.run(code.format("breakpoint()")) == "[1.5, 1.5]\n"
    expect(lit).to_have_text("breakpoint()")
    expect(state).to_contain_text("m0.5")
    cell.editor.press("a")
    expect(state).to_have_count(0)
    cell.run("breakpoint()\nwhile True: n = 1", until="running")
    expect(state).to_be_visible()
    cell.press("Arrêter")
    cell.reaches("stopped")
