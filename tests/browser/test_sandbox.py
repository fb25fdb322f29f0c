import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.storage import stored_files
from tests.browser.student import Cell
from tests.browser.waits import hold_back, open_ready

SANDBOX = "bac-a-sable.html"
RELEASED_LINK = "#mon-programme.1.eJyrVirJLMlJVbJSSi0uTsxU0lFKzk8BcQuKMvNKNNQPryw5vFJdU6kWACXyDpM"


@pytest.fixture
def cell(page):
    open_ready(page, SANDBOX)
    expect(page.get_by_label("Programme", exact=True)).to_be_visible()
    return Cell(page)


def choose(cell, button, name, content):
    with cell.element.page.expect_file_chooser() as chooser:
        cell.press(button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def saved(cell, button):
    with cell.element.page.expect_download() as download:
        cell.element.get_by_role("button", name=button, exact=True).click()
    return download.value


def test_files_are_found_kept_written_and_downloaded(cell, page):
    cell.element.get_by_text("Mes fichiers").click()
    choose(cell, "Ajouter des fichiers", "trop.csv", bytes(20_000_001))
    expect(cell.element).to_contain_text("« trop.csv » n’est pas ajouté")
    choose(cell, "Ajouter des fichiers", "été <b>.csv", b"x;y\n1;2,5\n2;4,5\n")
    expect(cell.element.locator(".own-files [role=status]")).to_be_empty()
    stored_files(page)
    page.reload()
    code = "from descente import *\nt = lire_tableau('été <b>.csv')\n"
    assert cell.run(f"{code}print(t['y'].sum(), file=open('somme.txt', 'w'))") == ""
    assert saved(cell, "Télécharger somme.txt").path().read_text() == "7.0\n"
    assert zipfile.ZipFile(saved(cell, "Télécharger").path()).namelist() == [
        "mon-programme.py",
        "été <b>.csv",
    ]
    cell.press("Garder somme.txt")
    expect(cell.element).to_contain_text("Mes fichiers (2)")
    cell.press("Retirer été")
    cell.press("Oui, retirer")
    assert cell.run("open('somme.txt').read()") == "'7.0\\n'\n"
    assert "FileNotFoundError" in cell.run("open('été <b>.csv')", until="error")


def add_file(cell, name, content=b"original"):
    choose(cell, "Ajouter des fichiers", name, content)
    expect(cell.element.locator(".own-files")).to_contain_text(name)


def test_a_file_opens_by_the_name_that_is_typed_or_is_refused(cell):
    cell.element.get_by_text("Mes fichiers").click()
    longest = "a" * 251 + ".csv"
    for name in ("e\u0301te\u0301.csv", longest, "é" * 200):
        add_file(cell, name)
    expect(cell.element).to_contain_text("n’est pas ajouté : son nom est trop long")
    code = f"print(open('été.csv').read(), open('{longest}').read())"
    assert cell.run(code) == "original original\n"
    choose(cell, "Ajouter des fichiers", "été.csv", b"autre")
    cell.press("Oui, remplacer")
    expect(cell.element).to_contain_text("est remplacé")
    expect(cell.element).to_contain_text("Mes fichiers (2)")
    assert cell.run(code) == "autre original\n"


def test_no_file_is_removed_or_replaced_unasked(cell, page):
    cell.element.get_by_text("Mes fichiers").click()
    for name in ("a.txt", "b.txt"):
        add_file(cell, name)
    cell.element.get_by_role("button", name="Retirer a.txt").dblclick()
    page.keyboard.press("Enter")
    cell.run("print(end='neuf', file=open('a.txt', 'w'))")
    cell.element.get_by_role("button", name="Garder a.txt").dblclick()
    expect(cell.element).to_contain_text("contiennent déjà « a.txt »")
    cell.press("Annuler")
    assert cell.run("print(open('a.txt').read(), open('b.txt').read())") == "original original\n"


def test_an_experiments_files_follow_its_slider(cell):
    cell.run(
        "from descente import *\n@experience(n=curseur(0, 5, depart=1))\n"
        "def f(n): print(end='x' * n, file=open('n.txt', 'w'))"
    )
    cell.element.get_by_role("slider").fill("4")
    expect(cell.element.locator(".written")).to_contain_text("4 o")
    assert saved(cell, "Télécharger n.txt").path().read_text() == "xxxx"


def test_another_tab_follows_a_program_that_is_renamed_or_deleted(cell, page):
    choose(cell, "Ouvrir", "avant.py", b"x = 1")
    expect(cell.editor).to_have_text("x = 1")
    other = page.context.new_page()
    other.goto(SANDBOX)
    twin, menu = Cell(other), other.get_by_label("Programme", exact=True)
    expect(menu).to_have_value("avant")
    cell.press("Renommer")
    page.keyboard.type("après\n")
    expect(menu.locator("option")).to_have_text(["Mon programme", "après"])
    expect(menu).to_have_value("après")
    expect(twin.editor).to_have_text("x = 1")
    cell.press("Supprimer")
    cell.press("Oui, supprimer")
    expect(menu).to_have_text("Mon programme")


def test_the_link_that_is_copied_holds_the_last_edit(cell, page):
    page.evaluate("void (navigator.clipboard.writeText = async (text) => (window.copied = text))")
    cell.editor.fill("avant = 1")
    cell.press("Partager")
    expect(page.get_by_label("Ce lien contient votre code")).to_be_focused()
    cell.editor.fill("après = 2")
    cell.press("Copier le lien")
    expect(cell.element).to_contain_text("Lien copié.")
    page.goto(page.evaluate("copied"))
    expect(cell.element.locator(".programs pre")).to_have_text("après = 2")


def test_the_stepper_shows_an_item_an_error_and_what_the_console_knows(cell, page):
    cell.editor.fill("w = [0] * 9\nw[3] = 7\nw[3] = 8\n1 / 0")
    cell.press("Pas à pas")
    for _ in range(2):
        cell.press("Avancer")
    expect(cell.element.locator(".changed")).to_have_text(["w[0, 0, …, 0] (9)", "w[3]7"])
    cell.element.get_by_text("Console", exact=True).click()
    page.get_by_label("Instruction pour").press_sequentially("w[3]\n")
    expect(page.locator(".console output")).to_have_text("8")
    expect(page.locator(".step-state p")).to_have_text(
        "Une erreur a arrêté le programme à la ligne 4."
    )


def test_programs_are_named_opened_exported_and_deleted(cell, page):
    menu = page.get_by_label("Programme", exact=True)
    expect(menu).to_have_text("Mon programme")
    cell.editor.fill("premier = 1")
    cell.press("Nouveau")
    page.keyboard.type("TP 1\n")
    expect(menu).to_have_value("TP 1")
    cell.editor.press("Control+z")
    assert cell.code() == ""
    cell.editor.fill("second = 2")
    cells = [{"cell_type": kind, "source": [f"{kind} = 1\n", "é = 2"]} for kind in ("raw", "code")]
    choose(cell, "Ouvrir", "TP 1.ipynb", json.dumps({"cells": cells}).encode())
    expect(menu).to_have_value("TP 1 2")
    assert cell.code() == "code = 1\né = 2"
    choose(cell, "Ouvrir", "cassé.ipynb", b"{")
    expect(cell.element).to_contain_text("n’est pas un carnet Jupyter lisible")
    cell.press("Supprimer")
    cell.press("Oui, supprimer")
    choose(cell, "Ouvrir", "ancien.py", "# é\r\nx = 1".encode("cp1252"))
    expect(menu).to_have_value("ancien")
    cell.press("Renommer")
    page.keyboard.type("récent\n")
    page.reload()
    expect(menu).to_have_value("récent")
    assert cell.code() == "# é\nx = 1"
    with page.expect_download() as export:
        page.get_by_role("button", name="Exporter").click()
    records = json.loads(export.value.path().read_text())["cells"]
    assert {name.partition("#")[2]: work["code"] for name, work in records.items()} == {
        "mon-programme": "premier = 1",
        "mon-programme/TP 1": "second = 2",
        "mon-programme/récent": "# é\nx = 1",
    }


def test_a_link_offers_its_program_and_replaces_nothing(cell, page):
    cell.editor.fill("print('<img src=x>')")
    cell.press("Partager")
    link = page.get_by_label("Ce lien contient votre code").input_value()
    cell.editor.fill("le_mien = 1")
    page.goto(link[:-3])
    expect(cell.element).to_contain_text("Ce lien est incomplet ou abîmé")
    page.goto(f"{SANDBOX}{RELEASED_LINK}")
    expect(cell.element.locator(".programs pre")).to_have_text("print('été')")
    page.goto(link)
    page.reload()
    expect(cell.element.locator(".programs pre")).to_have_text("print('<img src=x>')")
    assert cell.code() == "le_mien = 1"
    cell.press("Ajouter à mes programmes")
    expect(cell.editor).to_have_text("print('<img src=x>')")
    cell.reaches("idle")
    page.get_by_label("Programme", exact=True).select_option("")
    assert cell.code() == "le_mien = 1"


def test_the_console_uses_the_last_runs_variables(cell, page):
    cell.run("m = 2")
    cell.element.get_by_text("Console", exact=True).click()
    field, answers = page.get_by_label("Instruction pour"), page.locator(".console output")
    for typed, answer in {
        "m * 21\n": "42",
        "for i in range(2):\nprint(m + i)\n\n": "2 3",
        "mm\n": "NameError",
    }.items():
        field.press_sequentially(typed)
        expect(answers.last).to_contain_text(answer)
        expect(page.get_by_role("button", name="Évaluer")).to_be_visible()
    for _ in range(2):
        field.press("ArrowUp")
    expect(field).to_have_value("for i in range(2):\n    print(m + i)")
    field.fill("while True: print(1)")
    field.press("Enter")
    expect(answers.last).to_contain_text("1")
    cell.press("Interrompre")
    expect(answers.last).to_contain_text("Interrompu")
    field.press_sequentially("m\n")
    expect(answers.last).to_contain_text("les variables ont disparu")
    for number in range(1000, 1046):
        # An answer shows before its entry is over, and until then Enter does nothing.
        expect(page.get_by_role("button", name="Évaluer")).to_be_visible()
        field.fill(str(number))
        field.press("Enter")
        expect(answers.last).to_contain_text(str(number))
    expect(answers).to_have_count(50)
    expect(answers.first).to_contain_text("2 3")


@pytest.mark.first_visit
def test_the_extras_load_in_the_sandbox_alone_and_may_fail_to(page, host, problems):
    open_ready(page, "exercices.html")
    assert Cell(page).run("6 * 7") == "42\n"
    assert [path for path in host.requests if "/sandbox." in path] == []
    host.tamper = lambda path, body: None if "/sandbox." in path else body
    open_ready(page, SANDBOX)
    expect(Cell(page).element).to_contain_text("Vos programmes et vos fichiers sont intacts")
    assert Cell(page).run("6 * 7") == "42\n"
    problems[:] = [problem for problem in problems if "status of 404" not in problem]


def test_version_1_of_programs_and_files_opens(cell, page):
    page.evaluate(
        """async () => {
        const program = '{"version":1,"code":"open(`a.txt`).read()","starter":""}';
        const key = "descente:/depot/:bac-a-sable.md#mon-programme/TP";
        localStorage.setItem(key, program.replaceAll("`", "'"));
        const opening = indexedDB.open("keyval-store");
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const bytes = Uint8Array.of(52, 50).buffer;
        const files = ["a.txt", "é".repeat(200)].map((name, i) => ({ name, key: `k${i}`, bytes }));
        const change = opening.result.transaction("keyval", "readwrite");
        change.objectStore("keyval").put({ version: 1, files }, "descente:/depot/:fichiers");
        await new Promise((resolve) => (change.oncomplete = resolve));
    }"""
    )
    page.reload()
    page.get_by_label("Programme", exact=True).select_option("TP")
    cell.press("Exécuter")
    expect(cell.output).to_have_text("'42'")
    expect(cell.element.locator(".own-files")).to_contain_text("son nom est trop long")


@pytest.mark.first_visit
def test_a_run_asked_for_before_the_tools_arrive_is_not_lost(page, host):
    release = hold_back(host, "sandbox")
    page.goto(SANDBOX, wait_until="commit")
    cell = Cell(page)
    cell.editor.fill("6 * 7")
    cell.press("Exécuter")
    cell.reaches("waiting")
    release()
    expect(cell.output).to_have_text("42")
