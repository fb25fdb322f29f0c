"""`@experience`, in an ordinary cell and as an applet."""

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from tests.browser.student import Applet, Cell
from tests.browser.waits import hold_back, open_ready, python_is
from tools.samples import EXPERIMENT

CONTROLS = """from descente import *
print("avant")
@experience(n=curseur(1, 1000, log=True), c=choix(["<b>a", "b"]), d=case(),
            e=cases([1, 2]), f=bouton(), g=animation(3))
def essai(n, c, d, e, f, g):
    while n == 1000: pass
    print(n, c, d, e, f, g, 1 // (n - 2))
    tracer_courbe([0, 50 * f + 1])
"""


def test_any_cell_gets_live_controls_and_errs_and_stops_as_usual(page):
    open_ready(page, "bac-a-sable.html")
    cell = Cell(page)
    assert "État : inachevee" in cell.run(EXPERIMENT)
    slider, canvas = cell.element.locator("input[type=range][name=taux]"), "canvas >> nth=0"
    picture = cell.output.locator(canvas).element_handle()
    before, axes = picture.evaluate("c => c.toDataURL()"), picture.get_attribute("aria-label")
    # Code that has not been run yet leaves the experiment as it is.
    cell.editor.fill("1 / 0")
    slider.fill("0.388")
    slider.press("ArrowRight")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "0,39")
    expect(cell.output.locator(".text")).to_have_text("État : diverge")
    assert picture.evaluate("c => c.isConnected && c.toDataURL()") not in (before, False)
    assert picture.get_attribute("aria-label") == axes
    cell.reaches("done")
    expect(cell.element.locator(".cell-status")).to_contain_text("Exécutez-le")

    cell.run(CONTROLS)
    said = cell.output.locator(".text")
    expect(said).to_have_text(["avant", "1 <b>a False [] 0 0 -1"])
    cell.output.get_by_label("b", exact=True).check()
    cell.output.get_by_label("d", exact=True).press("Space")
    cell.output.get_by_label("2", exact=True).check()
    cell.press("Lancer")
    expect(said).to_have_text(["avant", "1 b True [2] 0 3 -1"])
    cell.output.get_by_role("button", name="f", exact=True).click()
    cell.press("Recadrer")
    expect(cell.output.locator(canvas)).to_have_accessible_name(
        "Graphique : une courbe. Axe horizontal de −0,05 à 1,05. Axe vertical de −4,08 à 55,1."
    )

    slider = cell.output.get_by_role("slider", name="n", exact=True)
    slider.press("ArrowRight")
    cell.reaches("error")
    expect(cell.output).to_contain_text("Erreur à la ligne 7")
    expect(cell.output.locator(canvas)).to_be_hidden()
    slider.press("End")
    expect(cell.element.get_by_text("Exécution en cours")).to_be_visible()
    cell.press("Arrêter")
    cell.reaches("stopped")
    slider.press("Home")
    expect(said).to_have_text(["avant", "1 b True [2] 1 3 -1"])
    expect(cell.output.locator(".failure")).to_have_count(0)


def test_editing_a_folded_cell_changes_its_applet_until_it_is_reset(page):
    open_ready(page, "plus-loin.html?applet=reseau")
    applet = Applet(page, "reseau")
    opening = applet.shown()
    cell = Cell(page)
    code = cell.element.evaluate("cell => cell.code")
    edited = code.replace("au_hasard()", "au_hasard((1, 5, 1))")
    cell.editor.fill(
        edited.replace("    suite, faits", "    while pas == 1: pass\n    suite, faits")
    )
    cell.press("Exécuter")
    expect(applet.data("parametres")).to_have_text("16")
    expect(applet.element.get_by_role("button", name="Lien")).to_be_hidden()
    applet.press("Voir le code")
    applet.handle("Pas").press("ArrowRight")
    applet.press("Arrêter")
    applet.handle("Pas").press("ArrowRight")
    assert applet.numbers("pas", "parametres") == [2, 16]
    applet.press("Réinitialiser")
    text, details = applet.shown()
    notice = applet.element.locator(".cell-unrun").inner_text()
    assert (text.replace(notice, "").split(), details) == (opening[0].split(), opening[1])
    applet.handle("Pas").press("ArrowRight")
    assert applet.numbers("pas", "parametres") == [1, 1021]
    assert applet.state() == {"curve": "wave", "step": 1}


def test_an_applet_says_when_it_does_not_show_the_students_code(page):
    open_ready(page, "plus-loin.html?applet=reseau")
    cell = Cell(page)
    code = cell.element.evaluate("cell => cell.code")
    cell.editor.fill(code.replace("au_hasard()", "au_hasard((1, 5, 1))"))
    page.reload()
    applet, status = Applet(page, "reseau"), page.locator(".cell-status")
    offer = applet.element.get_by_role("button", name="Exécuter mon code")
    applet.handle("Pas").press("ArrowRight")
    assert applet.numbers("pas", "parametres") == [1, 1021]
    expect(status).to_contain_text("Exécutez-le")
    offer.click()
    expect(applet.data("parametres")).to_have_text("16")
    expect(status).to_have_text("Terminé.")
    expect(offer).to_be_hidden()
    applet.press("Réinitialiser")
    expect(offer).to_be_visible()
    expect(status).to_contain_text("Exécutez-le")


@pytest.mark.first_visit
def test_a_folded_cell_is_drawn_before_python_and_answers_once_it_comes(page, host):
    release = hold_back(host, "wasm")
    page.goto("plus-loin.html")
    applet = Applet(page, "colonnes")
    assert applet.numbers("parametres") == [2]
    applet.element.get_by_label("Foyers").check()
    expect(applet.element.locator(".cell-wait")).to_be_visible()
    release()
    assert applet.numbers("parametres") == [3]


@pytest.mark.first_visit
def test_a_computed_figure_starts_no_python_and_stays_in_its_frame_on_paper(page, host, tmp_path):
    code = "from descente import *\ntracer_courbe([1, 2])\ntracer_ecarts(0, 0, [0, 1], [1, 2])"
    code += '\nmontrer("", "Pas", "Erreur")'
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text(f'```cellule id="a" replie\n{code}\n```')
    (tmp_path / "docs/b.md").write_text(f'```cellule id="b"\n{code}\n```')
    settings = "site_name: x\ntheme: {name: material, font: false}\nplugins: [descente]"
    (tmp_path / "mkdocs.yml").write_text(settings)
    build(load_config(str(tmp_path / "mkdocs.yml")))
    host.folder = tmp_path / "site"
    page.goto("index.html")
    cell = Cell(page, "a")
    spoken = "Erreur selon Pas : une courbe, des écarts"
    expect(cell.output.get_by_role("img", name=spoken)).to_be_visible()
    assert page.workers == []
    assert not [path for path in host.requests if ".pack" in path]
    assert cell.run("6 * 7") == "42\n"
    python_is(page, "ready")

    page.goto("b/")
    canvas = Cell(page).output.locator("canvas")
    expect(canvas).to_be_visible()
    page.emulate_media(media="print")
    # Printing narrows the page and takes its picture before any script can answer.
    assert canvas.evaluate(
        """(canvas) => {
            const cell = canvas.closest("python-cell");
            cell.style.width = "300px";
            return canvas.getBoundingClientRect().right < cell.getBoundingClientRect().right;
        }"""
    )
