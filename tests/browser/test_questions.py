"""Questions of every kind, on the screen and on paper."""

import json
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.student import Cell
from tests.browser.waits import open_built

PENCIL = "au-crayon.html"


def question(page, title):
    box = page.locator(".question", has=page.locator(".admonition-title", has_text=title))
    return box, box.locator(".explanations p:visible")


def test_a_number_is_judged_once_it_is_entered_and_is_kept(page):
    page.goto(PENCIL)
    box, said = question(page, "Un petit pas")
    field = box.get_by_role("textbox")
    for typed, reply in [("0,4", "suivi le gradient"), ("7", r"^Non\.$"), ("m", "un nombre seul")]:
        field.fill(typed)
        expect(said).to_have_count(0)
        field.press("Enter")
        expect(said).to_have_text([re.compile(reply)])
    [kept] = page.evaluate("Object.values(localStorage).filter(text => text.includes('first'))")
    assert '"last":{"value":["7"]' in kept
    expect(box.get_by_text("Voir la réponse")).to_be_visible()
    field.fill(" 1,60")
    field.press("Enter")
    page.reload()
    box.get_by_text("Vérifier ma réponse").click()
    expect(said).to_have_text([re.compile("^Oui")])


def test_several_answers_are_right_only_together(page):
    page.goto(PENCIL)
    box, said = question(page, "La meilleure droite")
    boxes = box.get_by_role("checkbox")
    boxes.nth(0).check()
    expect(said).to_have_count(0)
    box.get_by_text("Vérifier ma réponse").click()
    expect(said).to_have_text([re.compile("oui"), re.compile("Il manque")])
    boxes.nth(2).check()
    expect(said.last).to_contain_text("Tout y est")
    boxes.nth(2).press("Shift+Tab")
    expect(box.locator("label").nth(1)).to_have_css("outline-style", "solid")
    page.keyboard.press("Space")
    expect(said).to_have_text([re.compile(word) for word in ("oui", "non", "oui")])


def kept(page, box):
    """The first answer and the last, each with whether the student has settled on it."""
    name = box.get_attribute("id")
    stored = page.evaluate("({ ...localStorage })")
    [record] = [json.loads(text) for key, text in stored.items() if key.endswith(f"#{name}")]
    return [(record[key]["value"], "draft" not in record[key]) for key in ("first", "last")]


@pytest.mark.parametrize("settling", ["Enter", "Space", "Tab", "elsewhere", "another"])
def test_a_choice_that_the_arrows_pass_over_is_neither_judged_nor_an_answer(page, settling):
    open_built(page)
    box = page.locator(".question:has(label:nth-child(3) [type=radio])").first
    radios, said = box.get_by_role("radio"), box.locator(".explanations p:visible")
    radios.first.focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
        expect(said).to_have_count(0)
    if settling == "elsewhere":
        page.locator("h1").click()
    elif settling == "another":
        box.locator("label span").first.click()
    else:
        page.keyboard.press(settling)
    expect(said).to_have_count(1)
    key = radios.nth(0 if settling == "another" else 2).get_attribute("value")
    assert kept(page, box) == [([key], True)] * 2


@pytest.mark.parametrize("opened_early", [False, True])
def test_ticks_are_one_answer_whatever_comes_between_them(page, opened_early):
    page.goto(PENCIL)
    box, said = question(page, "La meilleure droite")
    boxes, check = box.locator(".right input"), box.get_by_text("Vérifier ma réponse")
    if opened_early:
        check.click()
    boxes.first.check()
    page.locator("h1").click()
    page.reload()
    boxes.last.check()
    check.click()
    expect(said.last).to_contain_text("Tout y est")
    assert kept(page, box) == [([each.get_attribute("value") for each in boxes.all()], True)] * 2


def test_a_number_counts_once_it_is_checked_and_may_have_its_unit(page):
    page.goto("ecrire.html")
    box = page.locator(".question:has([data-answer])").first
    field = box.get_by_role("textbox")
    field.fill("154")
    field.blur()
    field.press_sequentially("7")
    typed = field.input_value()
    page.reload()
    expect(field).to_have_value(typed)
    field.fill("1 540 $")
    box.get_by_text("Vérifier ma réponse").click()
    expect(box.locator(".explanations p:visible")).to_have_text([re.compile("^Oui")])
    assert kept(page, box) == [(["1 540 $"], True)] * 2


def test_the_pencil_sheets_key_is_what_fractions_give(page):
    houses = [(1, 1), (2, 5), (3, 6)]

    def mean(term, m, b):
        return sum(term(x, Fraction(y - m * x - b)) for x, y in houses) / 3

    dm, db = -2 * mean(lambda x, e: x * e, 1, 1), -2 * mean(lambda _, e: e, 1, 1)
    rates = 0, Fraction(1, 10), Fraction(1, 2)
    errors = [mean(lambda _, e: e * e, 1 - rate * dm, 1 - rate * db) for rate in rates]
    page.goto(PENCIL)
    key = page.locator(".answers [data-answer]").evaluate_all("a => a.map(i => i.dataset.answer)")
    assert [*map(Fraction, key)] == [4, -1, errors[0], db, dm, 1 - dm / 10, *errors[1:]]


def printed(page, button):
    page.emulate_media(media="screen")
    page.evaluate("void (print = () => dispatchEvent(new Event('beforeprint')))")
    page.get_by_role("button", name=button).click()
    page.wait_for_function("document.documentElement.dataset.paper")
    page.emulate_media(media="print")
    return page.locator("article").inner_text()


def test_only_the_teachers_version_has_the_answers(page):
    for name, secrets in {
        "index.html": ["Bien vu", "Eh non"],
        PENCIL: ["cette maison est sous la droite", "le sol est plat"],
        "exercices.html": ["Indice 2", "return m * x + b"],
    }.items():
        page.emulate_media(media="screen")
        open_built(page, name)
        if name == "exercices.html":
            Cell(page).editor.fill("mon_brouillon = 1")
        else:
            page.locator(".answers input:not([type=text])").first.check()
            secrets += page.locator("details.success > p").all_text_contents()[:1]
        teachers, students = printed(page, "avec le corrigé"), printed(page, "sans les réponses")
        assert [secret for secret in secrets if secret not in teachers] == []
        assert [secret for secret in secrets if secret in students] == []
        assert "mon_brouillon" not in teachers + students
        expect(page.locator(".answers input:visible")).to_have_count(0)
    assert "def predire(m, b, x):" in students
    expect(page.locator(".room:visible")).to_have_count(10)
