"""One lesson's worth of gestures, in each engine, by each way of getting the site."""

import base64
import json
import math
import shutil

import pytest

from descente import erreur
from tests.browser.engines import open_tab
from tests.browser.moodle import SCORE, Moodle
from tests.browser.waits import BUILT, SHORT_OF_SPACE
from tools.browser import ENGINES

READY = "html[data-python=ready]"
# Written into each page ahead of its own scripts, so that it also sees what fails during the load.
WATCH = b"""<head><script>
window.faults = [];
addEventListener("error", ({ message, target }) => {
    // Firefox prefetches the next page of its own accord, and may give that up.
    if (target.rel !== "next") faults.push(message ?? target.outerHTML);
}, true);
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
console.error = (error) => faults.push(String(error));
console.warn = (error) => { window.warning = `${error} ${error?.stack}` };
// Where there are no storage buckets, only persistent storage gets Python's snapshot.
Object.defineProperty(navigator, "storage", { value: { persisted: async () => true } });
</script>"""
# WebDriver cannot follow a download, so the page keeps the file that it would save.
KEEP_DOWNLOAD = """void (HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => { window.saved = reader.result };
    reader.readAsDataURL(await (await fetch(this.href)).blob());
})"""
pytestmark = pytest.mark.first_visit


@pytest.fixture(params=ENGINES)
def tab(request, browser, playwright):
    with open_tab(request.param, browser, playwright) as tab:
        yield tab


@pytest.fixture
def host(host):
    host.tamper = watched
    return host


def watched(path, body):
    return body.replace(b"<head>", WATCH, 1) if path.endswith(".html") else body


def visit(tab, url, snapshot=False):
    assert tab.evaluate("window.faults ?? []") == []
    tab.goto(url)
    if not snapshot:
        tab.evaluate(SHORT_OF_SPACE)
    tab.shows(READY)
    # Until then the page may move under a click.
    tab.wait_for(BUILT)
    tab.wait_for("!document.querySelector('[data-sandbox]:not(:has(.programs))')")


def submit(tab, code, action, cell="python-cell"):
    tab.click(f"{cell} .cm-content")
    tab.wait_for("document.activeElement.matches('.cm-content')")
    code += " "  # Closes the list of completions, which could cover the button.
    tab.replace_text(code)
    tab.wait_for(f"document.querySelector('{cell}').code === {code!r}")
    tab.wait_for("!document.querySelector('.cm-tooltip-autocomplete')")
    tab.click(f"{cell} [data-action={action}]")


def numbers(tab, *names):
    """Python's answer is only drawn in the frame that follows it."""
    tab.evaluate("void requestAnimationFrame(() => { window.drawn = true })")
    tab.wait_for("window.drawn")
    read = "(name) => Number(document.querySelector(`data[data-name=${name}]`).value)"
    return tab.evaluate(f"{list(names)}.map({read})")


def move_a_slider(tab):
    code = "import descente as d; d.experience(k=d.curseur(0, 8, 1))(lambda k: print(k * 111))"
    submit(tab, code, "run")
    tab.shows("python-cell[data-state=done] output", "111")
    tab.click("python-cell input[name=k]")
    tab.shows("python-cell output", "444")


def train_the_model_that_writes(tab):
    error = "Number(document.querySelector('#applet-noms data[data-name=erreur]').value)"
    untrained = tab.evaluate(error)
    tab.click("#applet-noms .control.apprentissage button")
    tab.wait_for(f"{error} < {0.9 * untrained}")


def fit_a_curve(tab, folder):
    """Its rows are those of a charge, with a time constant of 2 s."""
    rows = (f"{t}\t{5 * (1 - math.exp(-t / 2)):.6f}" for t in range(12))
    table = folder / "charge.txt"
    table.write_text("\n".join(["t (s)\tU (V)", *rows]))
    tab.upload(".picker [type=file]", table)
    tab.shows(".review", "Charge")
    tab.click(".review button")
    tab.wait_for("Math.abs(document.querySelector('data[data-name=p1]')?.value - 2) < 1e-4")


def check_a_class(tab, root, folder):
    work = {"version": 1, "code": "def predire(m, b, x): return m * x + b", "starter": ""}
    cells = {"exercices.md#ex-predire": work}
    file = folder / "copie.json"
    file.write_text(json.dumps({"format": "descente-travail", "version": 1, "cells": cells}))
    visit(tab, f"{root}classe.html")
    tab.upload("class-grid [type=file]", file)
    tab.shows("td[data-verdict=passed]")


def take_the_lesson(tab, root, houses, folder):
    visit(tab, f"{root}index.html")
    tab.drag("#applet-droite .plot-knob", 60)
    tab.shows("#applet-droite:not([data-pending]) data[data-name=m]:not([value='0'])")
    m, b, shown = numbers(tab, "m", "b", "erreur")
    assert shown == pytest.approx(erreur(m, b, *houses))
    train_the_model_that_writes(tab)

    visit(tab, f"{root}exercices.html")
    submit(tab, "while True: pass", "run")
    tab.shows("python-cell[data-state=running]")
    tab.click("python-cell [data-action=stop]")
    tab.shows("python-cell[data-state=stopped]")
    submit(tab, "import numpy.fft as f; f.fft([20, 22]).real", "run")
    tab.shows("python-cell[data-state=done] output", "array([42., -2.])")
    submit(tab, "import numpy; numpy.array([290000]) ** 2", "step")
    tab.shows("python-cell[data-state=done] [data-action=forward]")
    tab.click("python-cell [data-action=close]")
    tab.shows("python-cell output", "array([84100000000])")
    move_a_slider(tab)
    submit(tab, "def predire(m, b, x): return m * x + b", "check", "#ex-predire")
    tab.shows("python-cell[data-verdict=passed]")

    visit(tab, f"{root}vos-donnees.html")
    table = folder / "été.csv"
    table.write_bytes("durée;coût\n1,5;2\n3,5;8\n".encode("cp1252"))
    tab.upload(".picker [type=file]", table)
    tab.shows(".picker", "été.csv")
    tab.wait_for("Math.abs(document.querySelector('data[data-name=m]').value - 3) < 1e-6")
    fit_a_curve(tab, folder)
    check_a_class(tab, root, folder)
    assert tab.evaluate("faults") == []


def draw_with_matplotlib(tab):
    submit(tab, "import matplotlib.pyplot as plt; plt.title('$x^2$')", "run")
    tab.shows("python-cell[data-state=done] .pyplot .tools")
    tab.wait_for("document.querySelector('.pyplot img').naturalWidth > 300")


def test_hosted(tab, host, houses, tmp_path):
    take_the_lesson(tab, host.url, houses, tmp_path)


def test_offline_after_one_visit(tab, host, houses, tmp_path):
    host.cache_control = "no-store"
    visit(tab, f"{host.url}bac-a-sable.html", snapshot=True)
    tab.shows("html[data-offline=ready]")
    host.unplug()
    draw_with_matplotlib(tab)
    take_the_lesson(tab, host.url, houses, tmp_path)
    fetched = tab.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert not [url for url in fetched if "/wasm." in url], "Python did not resume its snapshot"


def test_from_the_archive(tab, site, houses, tmp_path):
    shutil.unpack_archive(site / "descente-hors-ligne.zip", tmp_path / "Mes cours d’été")
    for file in tmp_path.rglob("*.html"):
        file.write_bytes(watched(file.name, file.read_bytes()))
    root = (tmp_path / "Mes cours d’été/descente-hors-ligne").as_uri()
    take_the_lesson(tab, f"{root}/", houses, tmp_path)
    visit(tab, f"{root}/bac-a-sable.html")
    draw_with_matplotlib(tab)


@pytest.mark.parametrize("tab", ["firefox", "webkit"], indirect=True)
def test_as_a_moodle_activity(tab, host, tmp_path):
    """Chromium has test_moodle.py."""
    tab.goto(f"{host.url}enseigner.html")
    tab.evaluate(KEEP_DOWNLOAD)
    tab.click("moodle-activity .primary")
    tab.wait_for("window.saved")
    package = tmp_path / "activite.zip"
    package.write_bytes(base64.b64decode(tab.evaluate("saved").rpartition(",")[2]))
    with Moodle().running() as moodle:
        moodle.upload(package)
        # A cookie holds for every port.
        tab.evaluate("document.cookie = 'user=zoe; path=/'")
        tab.goto(f"{moodle.origin}/mod/scorm/player.php?a=7")
        tab.enter_frame()
        tab.enter_frame()
        tab.shows(READY)
        tab.wait_for(BUILT)
        submit(tab, "def predire(m, b, x): return m * x + b", "check", "#ex-predire")
        bar = "parent.document.body.innerText"
        tab.wait_for(rf"/10\s\/\s100/.test({bar}) && {bar}.includes('Enregistré dans Moodle')")
        assert moodle.tracks["7", "zoe"][SCORE] == "10"
        assert tab.evaluate("top.faults") == moodle.missing == []
