"""Code, answers, files and the table are kept, exported and cleared by one rule."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.errands import confirm_import, hand_in
from tests.browser.own_data import fits, upload
from tests.browser.storage import stored_files
from tests.browser.student import Applet, Cell
from tests.browser.test_saved_work import SANDBOX, exported, offer
from tests.browser.waits import open_built, open_ready
from tools.host import Host

DATA = "vos-donnees.html"
READ_BOTH = "print(open('notes.txt').read(), open('mes-donnees.csv').read().split()[-1])"
REFUSAL = "() => { throw new DOMException('', 'QuotaExceededError') }"
FULL = f"void (Storage.prototype.setItem = IDBObjectStore.prototype.put = {REFUSAL})"


def stored_keys(page):
    keys = [*stored_files(page), *page.evaluate("Object.keys(localStorage)")]
    return [key for key in keys if key.startswith("descente")]


def add_file(page, content=b"vu"):
    file = {"name": "notes.txt", "mimeType": "text/plain", "buffer": content}
    page.locator(".own-files [type=file]").set_input_files(file)
    expect(page.locator(".file-list")).to_contain_text("notes.txt")
    stored_files(page)


def give_table(page, last=9):
    open_ready(page, DATA)
    upload(applet := Applet(page, "vos-donnees"), f"a;b\n1;2\n2;5\n3;{last}".encode())
    fits(applet, [1, 2, 3], [2, 5, last])


def answer(page):
    page.locator(".prediction").first.get_by_role("radio").first.check()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_next_student_clears_everything_in_every_tab_and_the_export_brings_it_back(page):
    give_table(page)
    lesson = page.context.new_page()
    lesson.goto("au-crayon.html")
    lesson.evaluate("localStorage['descente:/autre/:a.md#b'] = 'not ours'")
    open_built(lesson)
    answer(lesson)
    page.goto(SANDBOX)
    Cell(page).editor.fill(READ_BOTH)
    add_file(page)

    press(page, "Ce n’est pas mon travail")
    with page.expect_download() as saved:
        press(page, "Exporter ce travail")
    with lesson.expect_navigation(), page.expect_navigation():
        press(page, "Tout effacer")
    expect(page.locator(".notice")).to_contain_text("a été effacé")
    expect(Cell(page).editor).to_contain_text("maisons()")
    expect(lesson.locator(".answers :checked")).to_have_count(0)
    lesson.close()
    left = {key.split(":")[0] for key in stored_keys(page) if "/depot/" in key}
    assert left <= {"descente-efface", "descente-python"}
    assert "descente:/autre/:a.md#b" in stored_keys(page)

    offer(page, saved.value.path().read_bytes())
    expect(page.locator("saved-work .changes")).to_contain_text("1 réponse et 1 fichier")
    confirm_import(page)
    page.reload()
    cell = Cell(page)
    assert cell.run(cell.code()) == "vu 3.0,9.0\n"


def test_clearing_is_offered_after_a_hand_in_and_can_be_declined(page, tmp_path):
    open_built(page)
    answer(page)
    hand_in(page, "Zoé", tmp_path)
    expect(page.locator(".leaving")).to_contain_text("Cet appareil sert à d’autres personnes")
    press(page, "Ne rien effacer")
    expect(page.locator("saved-work .outcome")).to_have_text("Rien n’a changé.")
    expect(page.get_by_role("button", name="Ce n’est pas mon travail")).to_be_focused()
    work = exported(page)
    assert len(json.loads(work)["answers"]) == 1
    offer(page, work)
    confirm_import(page)
    expect(page.get_by_role("button", name="Importer")).to_be_focused()


def test_an_import_loses_no_file_and_the_table_follows_in_its_tab(page, new_page):
    def work_in(page, note, last):
        give_table(page, last)
        sandbox = page.context.new_page()
        sandbox.goto(SANDBOX)
        Cell(sandbox)
        add_file(sandbox, note)
        return sandbox

    theirs = exported(work_in(new_page(), b"autre", 7))
    sandbox = work_in(page, b"mien", 9)
    for _ in range(2):
        offer(sandbox, theirs)
        confirm_import(sandbox)
        expect(sandbox.locator(".file-list code")).to_have_count(3)
    code = "[open(name).read()[-4:] for name in ('notes-2.txt', 'notes.txt', 'mesures.csv')]"
    assert Cell(sandbox).run(code) == "['utre', 'mien', '\\n3;9']\n"
    page.bring_to_front()
    fits(Applet(page, "vos-donnees"), [1, 2, 3], [2, 5, 7])


def test_any_change_stores_again_the_files_that_were_erased(page, host):
    give_table(page)
    page.goto(SANDBOX)
    cell = Cell(page)
    add_file(page)
    before = cell.run(READ_BOTH)
    erased = {"origin": host.origin, "storageTypes": "local_storage,indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", erased)
    cell.editor.fill(f"{READ_BOTH} ")
    while sum(key.endswith(("fichiers", "tableau", "choix")) for key in stored_keys(page)) < 3:
        cell.editor.press("Space")
        assert len(cell.code()) < 200
    page.reload()
    assert Cell(page).run(READ_BOTH) == before


@pytest.mark.parametrize("kind", ["cells", "answers", "files"])
def test_whatever_is_refused_is_said_on_screen_and_can_be_exported(page, kind):
    page.goto("index.html" if kind == "answers" else SANDBOX)
    cell = None if kind == "answers" else Cell(page)
    page.evaluate(FULL)
    if kind == "cells":
        cell.editor.fill("a = 1")
    else:
        (answer if kind == "answers" else add_file)(page)
    notice = page.locator(".notice")
    expect(notice).to_contain_text("n’enregistre pas votre travail")
    expect(notice).to_be_in_viewport(ratio=1)
    with page.expect_download() as saved:
        notice.get_by_role("button", name="Exporter").click()
    assert len(json.loads(saved.value.path().read_bytes())[kind]) == 1


def test_an_export_says_when_it_lacks_the_files_and_has_them_on_a_retry(page):
    page.goto(SANDBOX)
    Cell(page)
    add_file(page)
    assert "descente:/depot/:fichiers" in stored_keys(page)
    open_built(page)
    answer(page)
    page.evaluate("void (window.get = IDBObjectStore.prototype.get)")
    page.evaluate(f"void (IDBObjectStore.prototype.get = {REFUSAL})")
    with page.expect_download() as saved:
        press(page, "Exporter mon travail")
    assert json.loads(saved.value.path().read_bytes())["files"] == {}
    expect(page.locator(".notice")).to_contain_text("ils manquent dans l’exportation")
    page.evaluate("void (IDBObjectStore.prototype.get = window.get)")
    with page.expect_download() as saved:
        press(page, "Réessayer")
    assert list(json.loads(saved.value.path().read_bytes())["files"]) == ["fichiers"]
    expect(page.locator(".notice")).to_have_count(0)


def test_another_sites_frame_says_what_may_be_lost_and_offers_a_tab(page, host, tmp_path, problems):
    address = f"{host.url}exercices.html?exercice=ex-predire"
    (tmp_path / "index.html").write_text(f'<iframe src="{address}" width="700" height="700">')
    page.goto(address)
    Cell(page)
    expect(page.locator(".frame-warning")).to_have_count(0)
    with Host(tmp_path).running() as course:
        page.goto(course.url)
        frame = page.frame_locator("iframe")
        with page.context.expect_page() as tab:
            frame.get_by_role("link", name="dans un onglet à part").click()
        expect(tab.value).to_have_url(address)
        page.frames[1].evaluate(FULL)
        frame.locator(".cm-content").fill("a = 1")
        frame.get_by_text("Remettre ou exporter").click()
        frame.get_by_role("button", name="Remettre mon travail").click()
        expect(frame.get_by_text("ou dans un autre cadre, peut manquer")).to_be_visible()
    problems[:] = [problem for problem in problems if course.origin not in problem]
