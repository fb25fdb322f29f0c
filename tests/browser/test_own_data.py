import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from descente import jeu
from descente.epreuve import reservees
from tests.browser.student import Applet, Cell, hold_back, open_ready
from tests.descente.tableaux.test_lecture import workbook

PAGE = "vos-donnees.html"
TAG = "<img src=x onerror=alert(1)>"
X, Y = [1, 2, 4, 7, 8, 9], [5.5, 4, 9, 20, 18, 25]


@pytest.fixture
def applet(page):
    open_ready(page, PAGE)
    return Applet(page, "vos-donnees")


def upload(applet, content, name="mesures.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    applet.element.locator("[type=file]").set_input_files(file)


def fits(applet, x, y):
    expect(applet.data("lignes")).to_have_attribute("value", str(len(x)))
    assert applet.numbers("m", "b") == pytest.approx(np.polyfit(x, y, 1))
    applet.shown()


def test_built_in_sets_are_fitted_and_tried_on_held_out_rows(applet, host):
    x, y = jeu("ames")["superficie"], jeu("ames")["prix"]
    fits(applet, x, y)
    held = reservees(len(x))
    line = np.polyval(np.polyfit(x[~held], y[~held], 1), x[held])
    gaps = [np.sqrt(np.mean((y[held] - guess) ** 2)) for guess in (line, y[~held].mean())]
    assert applet.numbers("ecart-droite", "ecart-moyenne") == pytest.approx(gaps)
    applet.drag("Valeur de x", 60, 0)
    applet.type("x", "1 000,5")
    assert applet.numbers("prediction") == pytest.approx([np.polyval(np.polyfit(x, y, 1), 1000.5)])
    applet.says("extrapolation")

    applet.element.get_by_label("Données", exact=True).select_option("anscombe")
    applet.settle()
    for axis in "xy":
        applet.element.get_by_label(f"Colonne {axis}").select_option(f"{axis}4")
    fits(applet, jeu("anscombe")["x4"], jeu("anscombe")["y4"])
    applet.says("descente est en cours")
    applet.says("meilleure droite")
    assert not [path for path in host.requests if re.search("-rest|/text|/workbook", path)]


def test_a_file_survives_a_stop_and_a_reload_and_stays_on_the_device(applet, page, host):
    rows = "".join(f"{x};{y}\n".replace(".", ",") for x, y in zip(X, Y, strict=True))
    upload(applet, f"Relevé\n{TAG};Durée\n{rows}3;\nn.d.;2\n".encode("cp1252"), f"{TAG}.csv")
    fits(applet, X, Y)
    expect(applet.element.locator(".equation")).to_contain_text(TAG)
    expect(page.locator("img[src=x]")).to_have_count(0)
    expect(applet.element.locator(".reasons")).to_have_text(
        f"Ligne 9, Durée : case vide Ligne 10, {TAG} : « n.d. » n’est pas un nombre"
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
    assert not [path for path in host.requests if re.search("-rest|/workbook", path)]
    applet.press("Oublier mon fichier")
    expect(applet.element).to_contain_text("effacé")
    page.reload()
    expect(applet.data("lignes")).to_have_attribute("value", "2930")


def test_workbooks_pasted_cells_and_dropped_files_are_read(applet, page):
    upload(applet, workbook([["a", "b"], *zip(X, Y, strict=True)]), "classeur.xlsx")
    fits(applet, X, Y)
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate(r"navigator.clipboard.writeText('a\tb\n1\t2,5\n2\t3\n3\t7')")
    applet.element.locator("textarea").press("Control+v")
    fits(applet, [1, 2, 3], [2.5, 3, 7])
    dropped = page.evaluate_handle(
        r"() => { const d = new DataTransfer; d.items.add(new File(['0;1\n2;2'], 'f')); return d }"
    )
    page.locator("h1").dispatch_event("drop", {"dataTransfer": dropped})
    fits(applet, [0, 2], [1, 2])


def test_a_doubt_is_asked_about_and_a_refusal_changes_nothing(applet):
    upload(applet, b'a,b\n"1,250",1\n"2,500",2\n"4,000",7')
    expect(applet.element).to_contain_text("Dans la colonne « a », comment faut-il lire 1,250")
    applet.press("un nombre entier")
    fits(applet, [1250, 2500, 4000], [1, 2, 7])
    for content, cause in [(b"a;b\nx;1\ny;2", "deux colonnes"), (bytes(20_000_001), "20 Mo")]:
        upload(applet, content)
        expect(applet.element).to_contain_text(cause)
        fits(applet, [1250, 2500, 4000], [1, 2, 7])
    for content, cause in [
        (b"3;1\n3;2", "identiques"),
        (b"1;2", "deux lignes"),
        (b"1e99;1\n0;2", "trop grands"),
    ]:
        upload(applet, content)
        applet.says(cause)
        applet.shown()


def test_version_1_of_a_stored_table_opens(page):
    page.goto("credits.html")
    page.evaluate(
        r"""() => new Promise((resolve) => {
            const opening = indexedDB.open("keyval-store");
            opening.onupgradeneeded = () => {
                const store = opening.result.createObjectStore("keyval");
                const bytes = new TextEncoder().encode("a;b\n1,000;1\n2,000;5").buffer;
                const common = { version: 1, source: "fichier-1", decimal: "." };
                store.put({ ...common, name: "f.csv", bytes }, "descente:/depot/:tableau");
                store.put({ ...common, columns: [1, 0] }, "descente:/depot/:choix");
            };
            opening.onsuccess = () => resolve();
        })"""
    )
    open_ready(page, PAGE)
    fits(Applet(page, "vos-donnees"), [1, 5], [1000, 2000])


@pytest.mark.first_visit
def test_one_tables_numbers_never_show_under_anothers_name(page, host):
    release = hold_back(host, "numpy")
    page.goto(PAGE)
    applet = Applet(page, "vos-donnees")
    applet.element.get_by_label("Colonne x").select_option("construction")
    expect(applet.data("m")).to_have_text("…")
    applet.element.get_by_label("Données", exact=True).select_option("galton")
    expect(applet.element.locator(".preview")).to_be_hidden()
    release()
    fits(applet, *list(jeu("galton").values())[:2])
    applet.press("Réinitialiser")
    fits(applet, jeu("ames")["superficie"], jeu("ames")["prix"])


def test_the_cursor_moves_along_large_values_that_are_close(applet):
    upload(applet, b"date;n\n20240101;1\n20240115;5\n20240131;8")
    fits(applet, [20240101, 20240115, 20240131], [1, 5, 8])
    [before] = applet.numbers("prediction")
    applet.drag("Valeur de x", 40, 0)
    assert before < applet.numbers("prediction")[0] < 8
