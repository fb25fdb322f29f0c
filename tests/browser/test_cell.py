import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.student import Applet, Cell
from tests.browser.waits import hold_back, open_built, open_ready, python_is

SANDBOX = "bac-a-sable.html"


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
    expect(cell.editor.locator(".faulty")).to_contain_text("raise ValueError")
    cell.editor.press("a")
    expect(cell.editor.locator(".faulty")).to_have_count(0)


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
    later = [path for path in host.requests[downloads:] if "/common." not in path]
    assert [path for path in later if path.endswith(".pack")] == []


def test_a_flood_keeps_its_start_and_its_end(cell):
    output = cell.run("for i in range(100_000): print(i)")
    assert output.startswith("0\n1\n")
    assert output.endswith("\n99999\n")
    assert "Sortie coupée" in output
    assert len(output) < 25_000
    assert re.fullmatch(
        r"<a+Sortie coupée.*omis\.a+>\n", cell.run("print(f'<{'a' * 50_000_000}>')")
    )
    cell.run("while True: print(1)", until="running")
    expect(cell.output).to_contain_text("Sortie coupée")
    cell.press("Arrêter")
    cell.reaches("stopped")


def test_what_ends_python_gets_a_french_message_and_the_next_run_works(cell, problems):
    endings = {
        "def f(): f()\nf()": "sans fin",
        "from functools import partial\ndef f(): partial(f)()\nf()": "sans fin",
        "import numpy as np; np.ones(10**9)": "mémoire",
        "import os; os._exit(0)": "redémarre",
        "import sys; sys.exit(1)": "s’est arrêté",
    }
    for code, message in endings.items():
        assert message in cell.run(code, until="error")
        assert cell.run("6 * 7") == "42\n"
    assert "s’est arrêté" in cell.run("import sys; sys.exit()")
    problems[:] = [text for text in problems if not re.search("exit\\(0|fatal|call stack", text)]


def test_output_appears_as_it_is_produced(cell):
    code = "import asyncio, sys, time\nprint(1)\ntime.sleep({})\nprint(2, file=sys.stderr)"
    code += "\nawait asyncio.sleep({})\nprint(3)"
    for seconds, text in [((999, 0), "1"), ((0.1, 999), "1 2")]:
        cell.run(code.format(*seconds), until="running")
        expect(cell.output).to_have_text(text)
        cell.press("Arrêter")
    assert cell.run(code.format(0, 0.1)) == "1\n2\n3\n"


def without_promise_integration(host):
    """As in Safari. The worker's script is the only place from which to reach its globals."""
    prefix = b"delete WebAssembly.Suspending; delete WebAssembly.Suspender;"
    host.tamper = lambda path, body: (
        gzip.compress(prefix + gzip.decompress(body)) if "/worker." in path else body
    )


@pytest.mark.parametrize("can_block", [True, False])
@pytest.mark.first_visit
def test_input_is_answered_in_the_page(page, host, can_block):
    if not can_block:
        without_promise_integration(host)
    open_ready(page, SANDBOX)
    cell = Cell(page)
    assert cell.run("import pyodide.ffi as f; f.can_run_sync()") == f"{can_block}\n"
    code = "def nom():\n return input('Votre nom ? ')\nn = nom()\nimport fractions\nprint(n, nom())"
    cell.run(code, until="running")
    for answer in ("Zoé", "<b>"):
        expect(cell.element.get_by_label("Votre nom ?")).to_be_focused()
        page.keyboard.type(f"{answer}\n")
    cell.reaches("done")
    assert cell.output.text_content() == "Votre nom ? Zoé\nVotre nom ? <b>\nZoé <b>\n"
    cell.run("input()", until="running")
    expect(cell.output.get_by_role("textbox")).to_be_visible()
    cell.press("Arrêter")
    expect(cell.output.get_by_role("textbox")).to_have_count(0)
    assert cell.run("6 * 7") == "42\n"


def test_absent_libraries_say_what_to_use(cell):
    assert "matplotlib.pyplot" in cell.run("import seaborn", until="error")
    assert "lire_tableau" in cell.run("import pandas", until="error")


def test_figures_are_drawn_under_the_cell_and_their_names_stay_text(cell):
    tag = "<img src=x onerror=alert(1)>"
    cell.run(
        "from descente import *\nx, y = maisons()\nd = descendre(x / 100, y, 2, 2000)\n"
        f"tracer_points(x, y, '{tag}')\ntracer_droite(1000, 0)\nmontrer('{tag}', '{tag}')\n"
        "tracer_courbe(d.erreur)\ntracer_trajet(d.m, d.b, x / 100, y)"
    )
    expect(cell.output.get_by_role("img")).to_have_count(3)
    expect(cell.output.get_by_text(tag)).to_have_count(3)
    expect(cell.output.locator("img")).to_have_count(0)
    expect(cell.output.get_by_role("img").last).to_have_accessible_name(re.compile("un trajet"))


def test_applets_answer_while_a_cell_is_stuck(page):
    open_ready(page)
    cell = Cell(page, "calculer-une-erreur")
    cell.run("import descente; descente.erreur = None\nwhile True: pass", until="running")
    applet = Applet(page, "droite")
    [before] = applet.numbers("erreur")
    applet.drag("gauche", 0, 30)
    assert applet.numbers("erreur")[0] < before
    cell.reaches("running")


@pytest.mark.first_visit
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


def test_a_cell_cannot_reach_the_sites_storage(cell):
    assert "SecurityError" in cell.run("import js; js.indexedDB.open('x')", until="error")


def test_a_cell_that_waits_for_another_says_so_and_can_stop_it(page):
    open_ready(page, "exercices.html")
    Cell(page).run("input()", until="running")
    expect(Cell(page).output.locator("input")).to_be_focused()
    cell = Cell(page, "ex-erreur")
    cell.run("6 * 7", until="waiting")
    expect(cell.element).to_contain_text("Une autre cellule de la page n’a pas fini")
    cell.press("Arrêter l’autre cellule")
    expect(cell.output).to_have_text("42")
    Cell(page).reaches("stopped")


@pytest.mark.first_visit
def test_a_question_leaves_the_keyboard_to_a_student_who_types_elsewhere(page, host):
    release = hold_back(host, "numpy")
    open_built(page, "exercices.html")
    asking, other = Cell(page), Cell(page, "ex-erreur")
    asking.run("input()", until="waiting")
    other.editor.fill("6 *")
    release()
    expect(asking.output.locator("input")).to_be_attached()
    page.keyboard.type(" 7")
    expect(other.editor).to_have_text("6 * 7")


@pytest.mark.first_visit
def test_an_editor_that_fails_to_download_can_be_tried_again(page, host, problems):
    host.tamper = lambda path, body: None if "/editor." in path else body
    open_ready(page, SANDBOX)
    expect(page.locator("python-cell")).to_contain_text("L’éditeur n’a pas pu être téléchargé")
    host.tamper = lambda path, body: body
    page.get_by_role("button", name="Réessayer").click()
    assert Cell(page).run("6 * 7") == "42\n"
    problems[:] = [problem for problem in problems if "status of 404" not in problem]


QUIZ = """import random, secrets, time, numpy as np
nombres = [random.random(), secrets.randbits(40), time.time()]
print(*nombres)
print(input("Lesquels ? ") == " ".join(map(str, nombres)), np.median([1, 2, 3]))
tirage = np.random.default_rng().random(), np.random.rand()
print(*tirage)
print(input("Lesquels ? ") == " ".join(map(str, tirage)), __import__("fractions").Fraction(1, 2))"""


@pytest.mark.parametrize("can_block", [True, False])
@pytest.mark.first_visit
def test_a_late_import_replaces_nothing_that_was_seen_or_answered(page, host, can_block):
    if not can_block:
        without_promise_integration(host)
    open_ready(page, SANDBOX)
    cell, seen = Cell(page), ""
    cell.run(QUIZ, until="running")
    for ending in ("True 2.0", "True 1/2"):
        question = cell.element.get_by_label("Lesquels ?")
        expect(question).to_be_visible()
        numbers = cell.output.locator(".text").last.text_content().splitlines()[-1]
        question.fill(numbers)
        question.press("Enter")
        expect(cell.output).to_contain_text(ending)
        seen += f"{numbers}\nLesquels ? {numbers}\n{ending}\n"
    cell.reaches("done")
    assert cell.output.text_content() == seen


@pytest.mark.first_visit
def test_a_late_download_shows_its_progress_and_may_fail(page, host, problems):
    open_ready(page, SANDBOX)
    cell = Cell(page)
    host.tamper = lambda path, body: None if "-rest." in path else body
    code = "print('avant')\ntry: import mailbox\nexcept: print('absent')"
    assert re.fullmatch("avant\nErreurUn module n’a pas pu .*", cell.run(code, until="error"))
    release = hold_back(host, "stdlib-rest")
    cell.run(code, until="running")
    expect(cell.element).to_contain_text("supplémentaires : 0 %")
    release()
    cell.reaches("done")
    assert cell.output.text_content() == "avant\n"
    problems[:] = [problem for problem in problems if "status of 404" not in problem]


def test_memory_is_capped_and_given_back(cell):
    size = "import pyodide_js\nprint(pyodide_js._module.HEAP8.length >> 20)"
    fill = "liste = []\nwhile True: liste.append([0.5] * 1000)"
    caught = "try:\n  l = []\n  while True: l.append(bytes(10**7))\nexcept MemoryError: del l"
    assert 400 < int(cell.run(f"{caught}\n{size}")) <= 512
    assert re.search("mémoire.*MemoryError", cell.run(fill, until="error"), re.S)
    assert int(cell.run(size)) < 128
    assert "No space left" in cell.run("open('a', 'w').truncate(10**9)", until="error")


def test_a_divergence_is_named_and_a_reset_takes_its_output_away(cell):
    example = cell.output.text_content()
    code = "import numpy as np\nm = np.ones(2)\nfor _ in range(999): m = m - 9 * m\nprint(m)"
    assert re.match(r"\[nan nan\]\n.*déborder.*taux", cell.run(code))
    cell.press("Réinitialiser")
    cell.reaches("idle")
    assert cell.output.text_content() == example
    cell.press("Rétablir")
    expect(cell.output).to_be_empty()


def test_a_terminals_habits_work(cell, page):
    code = 'for pas in range(1, 6): print(f"pas {pas}/5", end="\\r")'
    assert cell.run(code) == "pas 5/5"
    assert cell.run('print("la descente \\033[32mconverge\\033[0m.")') == "la descente converge.\n"
    expect(cell.output.locator(".ansi-green")).to_have_css("color", "rgb(0, 122, 88)")
    cell.run("import sys\nprint('Taux ?')\nprint(sys.stdin.readlines())", until="running")
    cell.output.get_by_role("textbox").fill("0.1")
    page.keyboard.press("Enter")
    expect(cell.output).to_contain_text("0.1")
    cell.press("Fin de la saisie")
    expect(cell.output).to_have_text("Taux ?\n0.1\n['0.1\\n']\n")


RIGHT = "def predire(m, b, x): return m * x + b"


def attempts(page):
    key = "descente:/depot/:exercices.md#ex-predire"
    return page.evaluate("key => JSON.parse(localStorage[key]).attempts ?? 0", key)


def test_a_success_is_not_left_under_other_code(page):
    open_ready(page, "exercices.html")
    cell = Cell(page, "ex-predire")
    assert "Réussi" in cell.check(RIGHT, "passed")
    cell.editor.fill(f"{RIGHT} + 1")
    expect(cell.output).not_to_contain_text("Réussi")
    cell.editor.fill(RIGHT)
    page.reload()
    status = Cell(page, "ex-predire").element.locator(".cell-status")
    expect(status).to_contain_text("Vous avez réussi")
    cell.editor.fill(f"{RIGHT} + 1")
    expect(status).to_contain_text("Exécutez-le")


@pytest.mark.first_visit
@pytest.mark.parametrize("missing", ["/wasm.", "-rest."])
def test_a_failed_download_is_no_verdict_and_no_attempt(page, host, problems, missing):
    host.tamper = lambda path, body: None if missing in path else body
    page.goto("exercices.html")
    cell, code = Cell(page, "ex-predire"), f"import mailbox\n{RIGHT}"
    cell.editor.fill(code)
    cell.press("Vérifier")
    cell.reaches("error")
    assert (cell.element.get_attribute("data-verdict"), attempts(page)) == (None, 0)
    expect(cell.output).to_contain_text("n’a pas été vérifié")
    host.tamper = lambda path, body: body
    cell.check(code, "passed")
    assert attempts(page) == 1
    problems[:] = [problem for problem in problems if "status of 404" not in problem]
