"""Work made in built sites of 0.3.1 and 0.5.0, as the browser stored it, opens whole."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.errands import confirm_import
from tests.browser.own_data import fits
from tests.browser.storage import STORE
from tests.browser.student import Applet, Cell
from tests.browser.test_saved_work import exported, offer
from tests.browser.waits import follow_link, open_ready

WORK = json.loads(Path(__file__).with_name("work_0.3.1.json").read_bytes())
LATER = json.loads(Path(__file__).with_name("work_0.5.0.json").read_bytes())


def test_a_moved_site_offers_the_table_and_the_files_of_its_former_path(page):
    moved = json.loads(json.dumps(WORK).replace("/depot/", "/ancien/"))
    own = {"name": "notes.txt", "key": "1", "bytes": list(b"vu")}
    moved["indexedDB"]["descente:/ancien/:fichiers"] = {"version": 1, "files": [own]}
    page.goto("licences.txt")
    page.evaluate(STORE, moved)
    open_ready(page, "bac-a-sable.html")
    expect(page.locator("saved-work .found")).to_contain_text("à l’adresse /ancien/")
    page.get_by_role("button", name="Le récupérer").click()
    expect(page.locator("saved-work .changes")).to_contain_text(re.compile("1.fichier.*été.csv"))
    confirm_import(page)
    expect(page.locator("saved-work .found")).to_be_empty()
    code = "print(open('notes.txt').read(), open('mes-donnees.csv').read())"
    assert re.search(r"vu .*durée.*14", Cell(page).run(code), re.S)


def test_cells_a_pass_a_link_a_table_and_an_export(page):
    page.goto("licences.txt")
    page.evaluate(STORE, WORK)
    open_ready(page, f"index.html{WORK['link']}")
    expect(Applet(page, "droite").data("m")).to_have_attribute("value", "1100")
    assert Applet(page, "droite").numbers("b") == [25000]
    assert Cell(page, "essayer-un-taux").code() == "print('mon taux', 0.25)"
    open_ready(page, "vos-donnees.html")
    fits(Applet(page, "vos-donnees"), [1.5, 3.5, 5.5], [2, 8, 14])
    page.goto("exercices.html")
    expect(Cell(page).element).to_have_attribute("data-verdict", "passed")
    assert json.loads(exported(page))["cells"] == WORK["exported"]["cells"]

    page.evaluate("localStorage.clear()")
    page.reload()
    offer(page, json.dumps(WORK["exported"]).encode())
    confirm_import(page)
    expect(Cell(page).element).to_contain_text("# brouillon")
    page.goto("bac-a-sable.html")
    assert Cell(page).code() == "print('été')"


def holds_the_coursework_of_0_5(page):
    work = json.loads(exported(page))
    for kind in ("cells", "answers", "challenges"):
        assert work[kind] == LATER["exported"][kind]
    open_ready(page, "exercices.html")
    expect(Cell(page, "ex-predire").element).to_have_attribute("data-verdict", "passed")
    assert Cell(page, "ex-erreur").code().endswith("return 0")
    page.goto("au-crayon.html")
    expect(page.locator("#q-un-pas").get_by_role("textbox")).to_have_value("1,6")
    open_ready(page, "index.html#faire-des-pas")
    assert Cell(page, "faire-des-pas").code() == "print('mes pas')"
    for question, choice in {"pente": "Environ 100", "standardiser": "La descente"}.items():
        expect(page.locator(f"#q-{question} label:has(:checked)")).to_contain_text(choice)
    expect(Applet(page, "taux").element.locator("[data-won]")).to_have_count(2)


def holds_all_the_work_of_0_5(page):
    open_ready(page, "bac-a-sable.html")
    expect(page.get_by_label("Programme", exact=True)).to_have_value("TP 1")
    cell = Cell(page)
    cell.press("Exécuter")
    expect(cell.output).to_have_text("déjà vu")
    holds_the_coursework_of_0_5(page)
    for name, link in LATER["links"].items():
        follow_link(page, link["address"])
        applet = Applet(page, name)
        for key, number in link["numbers"].items():
            expect(applet.data(key)).to_have_attribute("value", re.compile(f"^{int(number)}"))
        assert applet.numbers(*link["numbers"]) == pytest.approx([*link["numbers"].values()])
    open_ready(page, "vos-donnees.html")
    fits(Applet(page, "vos-donnees"), [1, 2, 4], [2.5, 4.5, 9])
    open_ready(page, LATER["program"])
    expect(Cell(page).editor).to_have_text("print(open('notes.txt').read())")


def test_work_of_every_kind_from_0_5(page):
    page.goto("licences.txt")
    page.evaluate(STORE, LATER)
    holds_all_the_work_of_0_5(page)


def test_a_hand_in_from_0_5_is_imported_and_marked(page):
    page.goto("au-crayon.html")
    offer(page, LATER["handedIn"].encode())
    confirm_import(page)
    holds_the_coursework_of_0_5(page)
    open_ready(page, "classe.html")
    copy = {"name": "copie.html", "mimeType": "text/html", "buffer": LATER["handedIn"].encode()}
    page.locator("class-grid [type=file][multiple]").set_input_files(copy)
    expect(page.locator("td[data-verdict]")).to_have_text(["✓", "✗"])
    expect(page.locator("class-grid")).to_contain_text("Zoé Côté")
    expect(page.locator("class-grid")).not_to_contain_text(re.compile("sans équivalent|plus prop"))
