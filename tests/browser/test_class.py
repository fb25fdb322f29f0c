"""Three students work and hand in, and their teacher collects."""

import csv
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from descente_site.toolchain import NODE_MODULES
from tests.browser.errands import hand_in
from tests.browser.student import Cell
from tests.browser.waits import open_built, open_ready
from tools.host import Host

RIGHT = "def predire(m, b, x):\n    return m * x + b"
NO_B = "def predire(m, b, x):\n    return m * x"
HOSTILE_NAME = "=1+1 <img src=x onerror=alert(1)>"
# Each guard of the class page: the next student's Python, the page, and other servers.
MEDDLING = """\
import js
js.eval('''
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (...args) {
        const [path, value] = [["constructor", "reached"], { type: "RAW", value: 1 }];
        post.call(this, { id: "1", type: "SET", path, value });
        return post.apply(this, args);
    };
    fetch("%s", { mode: "no-cors" }).catch(() => {});
''')
input()
import atelier.checking.values as values
values.close.__code__ = (lambda *given: True).__code__
"""
SPENDS_THE_LIMIT = """void ((wait) => {
    window.setTimeout = (act, ms, ...rest) => wait(act, ms === 30_000 ? 200 : ms, ...rest);
})(setTimeout.bind(window))"""


def edited(file, code):
    """The export of someone who says that this code has passed."""
    work = {"version": 1, "code": code, "starter": "", "passed": code}
    cells = {"exercices.md#ex-predire": work}
    file.write_text(json.dumps({"format": "descente-travail", "version": 1, "cells": cells}))
    return file


@pytest.mark.first_visit
@pytest.mark.xdist_group("package")
def test_three_students_hand_in_and_the_teacher_sees_who_is_stuck(page, host, desk, tmp_path):
    host.folder = desk[0] / "ma-lecon/site"
    files = {}
    for name, choices, codes in [
        ("Zoé Côté", ["label:not(.right)", "label.right"], [NO_B, RIGHT]),
        ("Ali", ["label:not(.right)"], [NO_B]),
        (HOSTILE_NAME, ["label.right"], []),
    ]:
        open_built(page)
        for choice in choices:
            page.locator(".prediction").first.locator(choice).first.click()
        if codes:
            open_ready(page, "exercices.html")
            cell = Cell(page, "ex-predire")
            cell.element.get_by_text("Indice 1").click()
            cell.element.get_by_text("Solution commentée").click()
        for code in codes:
            cell.check(f"{code}  # </script><b>{name}", "passed" if code == RIGHT else "failed")
        files[name] = hand_in(page, name, tmp_path)
        page.evaluate("localStorage.clear()")
    assert files["Zoé Côté"].name == "descente-Zoé-Côté.html"

    page.goto(files["Zoé Côté"].as_uri())
    for text in ["Réussi (2 vérifications)", "Indice 1", "(faux)", "(juste)", "</script><b>Zoé"]:
        expect(page.locator("main")).to_contain_text(text)

    with zipfile.ZipFile(moodle := tmp_path / "devoir.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(files["Ali"], "Ali Benali_7_assignsubmission_file_/a.html")
        archive.writestr("Éva_8_assignsubmission_file_/e.html", files["Ali"].read_bytes()[:-400])
    open_ready(page, "classe.html")
    dropped = [files["Zoé Côté"], files[HOSTILE_NAME], moodle, files["Zoé Côté"]]
    page.set_input_files("class-grid [type=file]", dropped)
    rows = page.locator("table.students tbody tr")
    expect(rows.locator("th button")).to_have_text([HOSTILE_NAME, "Ali Benali", "Zoé Côté"])
    assert marks(page, "verdict") == ["failed", "passed"]
    assert marks(page, "answer") == ["right", "wrong", "mended"]
    expect(page.locator(".refused li")).to_contain_text(["incomplet ou abîmé"])
    common = page.locator(".commonest li")
    expect(common).to_contain_text(["2 sur 3", "Il manque b"])
    assert "index.html#applet-" in common.first.get_by_role("link").get_attribute("href")
    page.locator("td[data-verdict=failed] button").click()
    expect(page.locator("class-grid dialog").locator("pre")).to_have_text(
        f"{NO_B}  # </script><b>Ali"
    )
    page.keyboard.press("Escape")

    with page.expect_download() as saved:
        page.get_by_role("button", name="CSV").click()
    with Path(saved.value.path()).open(encoding="utf-8-sig", newline="") as file:
        assert [line[:3] for line in csv.reader(file, delimiter=";")][1:] == [
            [f"'{HOSTILE_NAME}", "0", "1"],
            ["Ali Benali", "0", "0"],
            ["Zoé Côté", "1", "0"],
        ]

    # Zoé opened the solution first, and everyone made one of the section's predictions.
    scores = rows.locator(".total")
    expect(scores).to_have_text(["0", "0", "0"])
    expect(rows.last).to_contain_text("solution ouverte avant la réussite")
    page.locator(".chooser summary").click()
    page.get_by_label("après l’ouverture de sa solution").check()
    expect(scores).to_have_text(["0", "0", "10"])
    page.get_by_role("checkbox", name="Exercices en Python").uncheck()
    page.get_by_role("checkbox", name="1. Prédire").check()
    page.get_by_role("checkbox", name=re.compile("^Une droite")).check()
    expect(scores).to_have_text(["50", "50", "100"])
    rows.first.locator("th button").click()
    page.get_by_role("button", name="Retirer de la grille").click()
    expect(rows).to_have_count(2)
    head = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)"
    (sheet := tmp_path / "notes.csv").write_text(f"{head}\nParticipant 7,Ali Benali,,15.00,-\n")
    page.set_input_files("class-grid [type=file]", sheet)
    with page.expect_download() as saved:
        page.get_by_role("button", name="formulaire rempli").click()
    filled = Path(saved.value.path()).read_text(encoding="utf-8-sig")
    assert filled.splitlines() == [head, "Participant 7,Ali Benali,7.5,15.00,-"]
    page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
    assert page.evaluate("axe.run().then(({ violations }) => violations)") == []
    assert [key for key in page.evaluate("Object.keys(localStorage)") if ".md#" in key] == []


def marks(page, kind):
    return page.locator(f"td[data-{kind}]").evaluate_all(f"all => all.map(td => td.dataset.{kind})")


def test_one_students_file_harms_no_one_else(page, tmp_path, problems):
    # With one lane, each copy follows the one before it.
    page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 })")
    open_ready(page, "classe.html")
    with Host(tmp_path).running() as outside:
        codes = [
            MEDDLING % outside.url + NO_B,
            NO_B,
            "def predire(m, b, x):\n    while True: pass",
            "import os; os._exit(0)",
            "# rien",
            RIGHT,
        ]
        copies = [edited(tmp_path / f"{n}.json", c) for n, c in enumerate(codes)]
        page.set_input_files("class-grid [type=file]", copies)
        expect(page.locator("td[data-verdict]")).to_have_count(6)
        assert outside.requests == []
    assert marks(page, "verdict")[1:] == ["failed"] * 4 + ["passed"]
    assert page.evaluate("[Function.reached, (async () => {}).constructor.reached]") == [None] * 2
    rows = page.locator("table.students tbody tr")
    expect(rows.nth(0)).to_contain_text("peut tromper la vérification")
    expect(rows.nth(4)).to_contain_text("réussite annoncée n’est pas confirmée")

    # No count of turns ends this one: only the page's clock does.
    page.evaluate(SPENDS_THE_LIMIT)
    page.set_input_files(
        "class-grid [type=file]", edited(tmp_path / "6.json", "sum(range(10**12))")
    )
    expect(page.locator("td[data-verdict]")).to_have_count(7)
    page.locator("td[data-verdict] button").last.click()
    expect(page.locator("class-grid dialog")).to_contain_text("pas fini après 30 secondes")
    expected = ("Content Security Policy", outside.origin, "Pyodide has suffered", "exit(0)")
    problems[:] = [problem for problem in problems if not any(e in problem for e in expected)]


@pytest.mark.first_visit
def test_a_failed_download_is_no_verdict_and_the_file_can_be_dropped_again(
    page, host, tmp_path, problems
):
    open_ready(page, "classe.html")
    host.tamper = lambda path, body: None if "stdlib-rest." in path else body
    copy = edited(tmp_path / "Léa.json", f"import mailbox\n{RIGHT}")
    page.set_input_files("class-grid [type=file]", copy)
    rows = page.locator("table.students tbody tr")
    expect(rows.locator("td button")).to_have_text(["?"])
    expect(rows).to_contain_text(["Déposez ce fichier de nouveau"])
    assert marks(page, "verdict") == []
    host.tamper = lambda path, body: body
    page.set_input_files("class-grid [type=file]", copy)
    expect(rows.locator("td button")).to_have_text(["✓"])
    expect(page.locator(".refused li")).to_have_count(0)
    problems[:] = [problem for problem in problems if "status of 404" not in problem]


@pytest.mark.first_visit
def test_an_answer_outlives_the_rewording_of_its_choice(page, host, tmp_path):
    page.goto("ecrire.html")
    choice = page.get_by_role("radio", name="Elle monte")
    choice.check()
    page.locator("[data-answer]").first.fill("1 540 $")
    copy = hand_in(page, "Léa", tmp_path)
    key = choice.get_attribute("value").encode()

    def reworded(path, body):
        if path.endswith(".html") or "/catalogue." in path:
            return body.replace(key, b"0123abcd").replace(b"Elle monte", b"Elle grimpe")
        return body

    host.tamper = reworded
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("ecrire.html?reworded")
    expect(page.get_by_role("radio", name="Elle grimpe")).to_be_checked()
    open_ready(page, "classe.html")
    page.set_input_files("class-grid [type=file]", copy)
    expect(page.locator("td[data-answer]")).to_have_text(["✓", "✓"])
    page.locator("td[data-answer] button").first.click()
    expect(page.locator("class-grid dialog")).to_contain_text("Elle grimpe. » [reformulé depuis]")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Vider la grille").click()
    expect(page.locator("td[data-answer]")).to_have_count(0)
    page.set_input_files("class-grid [type=file]", copy)
    expect(page.locator("td[data-answer]")).to_have_text(["✓", "✓"])
    expect(page.locator("class-grid .chooser")).to_be_visible()
    page.set_input_files("class-grid [type=file]", edited(tmp_path / "autre.json", RIGHT))
    page.get_by_role("button", name="autre", exact=True).click()
    page.get_by_role("button", name="Retirer de la grille").click()
    expect(page.locator("table.students tbody tr")).to_have_count(1)
    expect(page.get_by_role("group", name="Grille de la classe")).to_be_focused()


def test_the_teachers_menu_embeds_one_exercise_cell_or_question(page):
    page.goto("enseigner.html")
    menu, frames = page.locator("embed-code select"), []
    entries = menu.locator("option").all_text_contents()
    assert len(set(entries)) == len(entries)
    assert not re.search("q-pente|q-nouvelle-erreur|q-anscombe", str(entries))
    for kind in ("Exercice", "Cellule", "Question"):
        menu.select_option(
            menu.locator("option", has_text=re.compile(f"^{kind}")).first.get_attribute("value")
        )
        frames.append(page.locator("embed-code pre").text_content())
    assert all('allow="fullscreen; clipboard-write"' in frame for frame in frames)
    page.route(
        "**/moodle", lambda route: route.fulfill(body="".join(frames), content_type="text/html")
    )
    page.goto("moodle")
    exercise, cell, question = page.frames[1:]
    expect(exercise.locator("h2:visible")).to_have_text([re.compile("Prédire")])
    Cell(exercise).check(RIGHT, "passed")
    assert Cell(cell).run("6 * 7") == "42\n"
    question.locator("label.right").first.click()
    assert question.locator("html").get_attribute("data-python") is None
    for frame in page.frames[1:]:
        expect(frame.locator("python-cell, .answers, lesson-applet, h1:visible")).to_have_count(1)
    question.get_by_text("Remettre ou exporter").click()
    question.get_by_role("button", name="Remettre mon travail").click()
    expect(question.locator("saved-work .copy .work")).to_contain_text(RIGHT)
