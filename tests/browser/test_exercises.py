import re

import pytest
from playwright.sync_api import expect

from tests.browser.student import Cell
from tests.browser.waits import open_ready, shows

PAGE = "exercices.html"
GRADIENT = (
    "def gradient(m, b, x, y):\n e = y - m * x - b\n return {0} * (x * e).mean(), {0} * e.mean()"
)


def test_every_starter_fails_every_solution_passes_and_progress_is_kept(page, host):
    open_ready(page, PAGE)
    names = page.locator("python-cell:has(.help)").evaluate_all("all => all.map(cell => cell.id)")
    for name in names:
        cell = Cell(page, name)
        cell.check(cell.code(), "failed")
        cell.check(cell.element.locator(".help pre").text_content(), "passed")
    assert not [path for path in host.requests if "-rest" in path]
    page.reload()
    expect(page.locator("[data-verdict=passed]")).to_have_count(10)
    expect(page.locator("saved-work")).to_contain_text("10 sur 10")


def test_hints_come_one_at_a_time(page):
    page.goto(PAGE)
    hints = Cell(page).element.locator(".hint summary:visible")
    expect(hints).to_have_text(["Indice 1"])
    hints.click()
    expect(hints).to_have_text(["Indice 1", "Indice 2"])


def test_the_students_gradient_drives_the_picture(page):
    page.emulate_media(reduced_motion="reduce")
    open_ready(page, PAGE)
    cell = Cell(page, "ex-gradient")
    pictures = []
    for factor, verdict, story in [(2, "failed", "monte"), (-2, "passed", "baisse")]:
        output = cell.check(GRADIENT.format(factor), verdict)
        assert ("Le signe est inversé" in output) == (verdict == "failed")
        canvas = cell.output.get_by_role("img").first
        expect(canvas).to_have_accessible_name(re.compile(f"l’erreur {story}"))
        pictures.append(canvas.screenshot())
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "boucle sans fin"),
        ("return float('nan'), 0", "nan"),
        ("return x[99]", "Ce rang n’existe pas"),
        ("return input()", "par ses arguments"),
    ],
)
def test_code_that_loops_raises_or_gives_nan_gets_a_message(page, body, message):
    open_ready(page, PAGE)
    cell = Cell(page, "ex-gradient")
    cell.check(f"def gradient(m, b, x, y):\n {body}", "failed")
    expect(cell.output).to_contain_text(message)
    cell.check(GRADIENT.format(-2), "passed")


def test_rebinding_fools_neither_this_check_nor_the_next(page):
    open_ready(page, PAGE)
    sabotage = "import numpy, descente\nnumpy.allclose = lambda *a, **k: True\n"
    sabotage += "numpy.mean = descente.gradient = None\n"
    Cell(page, "ex-gradient").check(sabotage + GRADIENT.format(-1), "failed")
    cell = Cell(page, "ex-un-pas")
    cell.check(cell.element.locator(".help pre").text_content(), "passed")


def test_a_slow_check_says_so_and_still_gives_its_verdict(page):
    open_ready(page, PAGE)
    cell = Cell(page, "ex-gradient")
    cell.editor.fill(f"import time\ntime.sleep(6)\n{GRADIENT.format(-2)}")
    cell.press("Vérifier")
    shows(page, cell.selector, "La vérification continue")
    expect(cell.element).to_have_attribute("data-verdict", "passed")


def test_advice_reads_the_values_in_the_browsers_python_too(page):
    open_ready(page, PAGE)
    cell = Cell(page, "ex-erreur")
    for body, advice in [
        ("for i in x: y[i]", "prend les valeurs de x"),
        ("i = 0\n y(i)", "il faut des crochets"),
        ("for i in 3: pass", "range(n)"),
        ("a, c = print()", "ne la renvoie pas"),
        ("return x**2.mean()", "entre parenthèses"),
        ("import turtle", "besoin d’une fenêtre"),
        ("from scipy.stats import linregress", "np.polyfit(x, y, 1)"),
        ("%matplotlib inline", "carnets Jupyter"),
    ]:
        assert advice in cell.check(f"def erreur(m, b, x, y):\n {body}", "failed")


def test_a_picture_is_drawn_on_the_teachers_own_file(page):
    def with_penguins(route):
        named = r'("points": ?\{"donnees": ?)"maisons.csv"'
        html = route.fetch().text()
        route.fulfill(
            body=re.sub(named, r'\1"manchots.csv", "x": "nageoire", "y": "bec"', html),
            content_type="text/html",
        )

    page.route(f"**/{PAGE}", with_penguins)
    open_ready(page, PAGE)
    cell = Cell(page, "ex-gradient")
    cell.check(GRADIENT.format(-2), "passed")
    expect(cell.output.get_by_role("img").last).to_have_accessible_name(re.compile("de 170 à"))


def test_pythons_message_is_folded_only_under_an_explanation(page):
    open_ready(page, PAGE)
    cell = Cell(page, "exemple-resolu")
    expect(cell.output).to_have_text("150000")
    for line, error in [("print(a / 0)", "ZeroDivisionError"), ("if a > 0", "SyntaxError")]:
        cell.run(f"a = 1\n{line}", until="error")
        expect(cell.output.get_by_text(line, exact=True)).to_be_visible()
        expect(cell.output.get_by_text(error)).to_be_hidden()
        cell.output.get_by_text("Message de Python").press("Enter")
        expect(cell.output.get_by_text(error)).to_be_visible()
    cell.run("raise ValueError('à moi')", until="error")
    expect(cell.output.get_by_text("ValueError: à moi")).to_be_visible()
    cell = Cell(page, "ex-predire")
    cell.check("def predire(m, b, x):\n return m / 0", "failed")
    expect(cell.output.get_by_text("return m / 0", exact=True)).to_be_visible()
    expect(cell.output.get_by_text("ZeroDivisionError")).to_be_hidden()
