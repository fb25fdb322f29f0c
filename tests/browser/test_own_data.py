"""Bringing a file to « Vos données », and finding it again."""

import json
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.own_data import PAGE, fits, opened, paste, upload
from tests.browser.storage import STORE, slow_database, stored_files
from tests.browser.student import PHONE, Applet, Cell
from tests.browser.test_saved_work import SANDBOX, exported
from tests.browser.waits import open_ready, until
from tests.descente.tableaux.files import workbook

TAG = "<img src=x onerror=alert(1)>"
X, Y = [1, 2, 4, 7, 8, 9], [5.5, 4, 9, 20, 18, 25]
applet = pytest.fixture(opened)


def test_a_file_survives_a_stop_and_a_reload_and_stays_on_the_device(applet, page, host):
    rows = "".join(f"{x};{y}\n".replace(".", ",") for x, y in zip(X, Y, strict=True))
    upload(applet, f"Relevé\n{TAG};Durée\n{rows}3;\nn.d.;2\n".encode("cp1252"), f"{TAG}.csv")
    fits(applet, X, Y)
    expect(applet.element.locator(".equation")).to_contain_text(TAG)
    expect(page.locator("img[src=x]")).to_have_count(0)
    expect(applet.element.locator(".reasons")).to_have_text(
        f"Ligne 10 écartée : case illisible dans « {TAG} » (« n.d. »). "
        "Ligne 9 écartée : case vide dans « Durée »."
    )
    with page.expect_download() as saved:
        applet.press("Enregistrer l’image")
    assert Path(saved.value.path()).read_bytes().startswith(b"\x89PNG")

    cell = Cell(page)
    example, result = cell.code(), "m = {:.6g}, b = {:.6g}".format(*np.polyfit(X, Y, 1))
    cell.run("while True: pass", until="running")
    cell.press("Arrêter")
    assert result in cell.run(example)
    page.reload()
    fits(applet, X, Y)
    assert result in cell.run(example)
    page.goto("bac-a-sable.html")
    assert result in Cell(page).run(example)
    assert not [path for path in host.requests if re.search("-rest|/workbook", path)]
    page.goto(PAGE)
    fits(applet, X, Y)
    applet.press("Oublier mon fichier")
    expect(applet.element.locator(".outcome")).to_contain_text("effacé")
    page.reload()
    expect(applet.data("lignes")).to_have_attribute("value", "2930")


def test_a_choice_survives_a_reload_that_comes_at_once(applet, page):
    upload(applet, b"a;b;c\n1;3;2\n2;5;7\n4;8;9")
    fits(applet, [1, 2, 4], [3, 5, 8])
    # The page is busy until it leaves, and so never hears back from the browser's storage.
    with page.expect_navigation():
        applet.element.get_by_label("Colonne y").evaluate("""(menu) => void setTimeout(async () => {
            menu.value = "c";
            menu.dispatchEvent(new Event("change"));
            for (let turn = 0; turn < 10; turn++) await null;
            location.reload();
            for (const end = Date.now() + 500; Date.now() < end; );
        }, 100)""")
    expect(applet.element.get_by_label("Colonne y")).to_have_value("c")
    fits(applet, [1, 2, 4], [2, 7, 9])


def test_leaving_asks_first_while_a_choice_waits_for_the_storage(applet, page):
    upload(applet, b"a;b;c\n1;3;2\n2;5;7\n4;8;9")
    fits(applet, [1, 2, 4], [3, 5, 8])
    with slow_database(page):
        applet.element.get_by_label("Colonne y").click()
        applet.element.get_by_label("Colonne y").select_option("c")
        with page.expect_event("dialog") as asked:
            page.evaluate("setTimeout(() => location.reload())")
        asked.value.dismiss()
    fits(applet, [1, 2, 4], [2, 7, 9])
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.reload()
    fits(applet, [1, 2, 4], [2, 7, 9])


def test_the_fit_follows_a_correction_that_was_stored_without_its_choice(page):
    common = {"version": 3, "source": "fichier-1"}
    file = {"name": "f.csv", "bytes": list(b"a;b\n1;2\n2;0\n3;5\n4;9"), "reading": {"ecarter": [3]}}
    choice = {"columns": None, "forms": ["", ""], "throughOrigin": False, "reading": {}}
    entries = {"tableau": common | file, "choix": common | choice}
    page.goto("licences.txt")
    page.evaluate(STORE, {"indexedDB": {f"descente:/depot/:{k}": v for k, v in entries.items()}})
    fits(opened(page), [1, 3, 4], [2, 5, 9])


def test_workbooks_pasted_cells_and_dropped_files_are_read(applet, page):
    upload(applet, workbook([["a", "b"], *zip(X, Y, strict=True)]), "classeur.xlsx")
    fits(applet, X, Y)
    paste(applet, "a\tb\n1\t2,5\n2\t3\n3\t7")
    fits(applet, [1, 2, 3], [2.5, 3, 7])
    dropped = page.evaluate_handle(
        r"() => { const d = new DataTransfer; d.items.add(new File(['0;1\n2;2'], 'f')); return d }"
    )
    page.locator("h1").dispatch_event("drop", {"dataTransfer": dropped})
    fits(applet, [0, 2], [1, 2])

    # The cursor still moves along large values that are close.
    upload(applet, b"code;n\n20240101;1\n20240115;5\n20240131;8")
    fits(applet, [20240101, 20240115, 20240131], [1, 5, 8])
    [before] = applet.numbers("prediction")
    applet.drag("Valeur de x", 40, 0)
    assert before < applet.numbers("prediction")[0] < 8


@pytest.mark.parametrize(
    ("entry", "last", "news"),
    [
        ({"version": 2}, "9", None),
        ({"version": 2}, "0,9×10^1", "lisait mal"),
        ({"version": 3, "digests": {"a": 1, "b": 2}}, "9", "ne lit plus de la même façon"),
    ],
)
def test_a_stored_table_keeps_its_corrections_and_says_if_it_may_read_otherwise(
    page, entry, last, news
):
    common = {"version": entry["version"], "source": "fichier-1", "reading": {"ecarter": [3]}}
    file = {"name": "f.csv", "bytes": list(f"a;b\n1;2\n2;0\n3;5\n4;{last}".encode())}
    choice = {"columns": ["b", "a"], "forms": ["", ""], "throughOrigin": False}
    entries = {"tableau": common | file | entry, "choix": common | choice}
    page.goto("licences.txt")
    page.evaluate(STORE, {"indexedDB": {f"descente:/depot/:{k}": v for k, v in entries.items()}})
    checksum = zlib.crc32(struct.pack("<3d", 1, 3, 4))

    def digests():
        return stored_files(page)["descente:/depot/:tableau"].get("digests", {})

    for said in (news, None):
        open_ready(page, PAGE)
        fits(Applet(page, "vos-donnees"), [2, 5, 9], [1, 3, 4])
        if said:
            expect(page.locator(".notice.reread")).to_contain_text(said)
            page.get_by_role("button", name="Compris").click()
        until(page, lambda: digests().get("a") == checksum)
        expect(page.locator(".notice.reread")).to_have_count(0)
    page.goto(SANDBOX)
    table = json.loads(exported(page))["files"]["tableau"]
    assert (table["version"], table["digests"]["a"]) == (3, checksum)


def test_version_1_of_a_stored_table_opens(page):
    page.goto("credits.html")
    page.evaluate(
        r"""() => new Promise((resolve) => {
            const opening = indexedDB.open("keyval-store");
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("keyval");
                const text = "d;a;b\n2024-01-02;1,000;1\n2024-01-05;2,000;5";
                const bytes = new TextEncoder().encode(text).buffer;
                const common = { version: 1, source: "fichier-1", decimal: "." };
                store.put({ ...common, name: "f.csv", bytes }, "descente:/depot/:tableau");
                store.put({ ...common, columns: [1, 0] }, "descente:/depot/:choix");
            };
            opening.onsuccess = () => resolve();
        })"""
    )
    page.goto("bac-a-sable.html")
    code = 'from descente import *\nprint(lire_tableau("mes-donnees.csv")["a"])'
    assert "[1000. 2000.]" in Cell(page).run(code)
    open_ready(page, PAGE)
    fits(Applet(page, "vos-donnees"), [1, 5], [1000, 2000])


def test_on_a_phone_a_long_name_pushes_nothing_and_a_reading_can_be_stopped(new_page):
    page = new_page(**PHONE)
    page.emulate_media(reduced_motion="reduce")
    open_ready(page, PAGE)
    applet = Applet(page, "vos-donnees")
    upload(applet, b"a;b\n1;2\n3;5", "releve_" * 30 + ".csv")
    fits(applet, [1, 3], [2, 5])
    upload(applet, (";".join(["1,5 kg"] * 12) + "\n").encode() * 200_000)
    expect(applet.element.locator(".outcome")).to_contain_text("Lecture en cours")
    edges = applet.element.locator(".picker > * > :visible").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().right)"
    )
    assert max(edges) <= PHONE["viewport"]["width"]
    with page.expect_event("worker"):
        applet.press("Arrêter la lecture")
    expect(applet.element.locator("tr.data")).to_have_count(2)
    fits(applet, [1, 3], [2, 5])
