import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.errands import confirm_import, hand_in
from tests.browser.student import Applet, Cell
from tests.browser.waits import open_built, open_ready

SANDBOX = "bac-a-sable.html"
KEY = "descente:/depot/:bac-a-sable.md#mon-programme"


def test_code_survives_a_reload_and_a_reset_can_be_undone(page):
    page.goto(SANDBOX)
    cell = Cell(page)
    cell.editor.fill("à_moi = 1")
    page.reload()
    expect(cell.editor).to_have_text("à_moi = 1")
    expect(cell.output).to_be_empty()
    cell.press("Réinitialiser")
    expect(cell.editor).to_contain_text("maisons()")
    cell.press("Rétablir")
    page.reload()
    expect(cell.editor).to_have_text("à_moi = 1")


def test_version_1_of_saved_code_opens_whatever_the_starter_has_become(page):
    record = json.dumps({"version": 1, "code": "gardé = 1", "starter": "an older example"})
    page.add_init_script(f"localStorage.setItem({json.dumps(KEY)}, {json.dumps(record)})")
    page.goto(SANDBOX)
    expect(Cell(page).editor).to_have_text("gardé = 1")


def test_tabs_share_their_code_and_another_copy_of_the_site_offers_it(page, host):
    twin, other = page.context.new_page(), page.context.new_page()
    page.goto(SANDBOX)
    twin.goto(SANDBOX)
    starter = Cell(page).code()
    Cell(page).editor.fill("partagé = 1")
    expect(Cell(twin).editor).to_have_text("partagé = 1")
    Cell(page).editor.fill(starter)
    expect(Cell(twin).editor).to_contain_text("maisons()")
    Cell(page).editor.fill("partagé = 2")
    other.goto(f"{host.origin}/autre/{SANDBOX}")
    expect(Cell(other).editor).to_contain_text("maisons()")
    page.evaluate(f"localStorage['descente:/tiers/:cours.md#a'] = localStorage['{KEY}']")
    other.reload()
    expect(other.locator("saved-work .found p")).to_have_text([re.compile("/depot/")])
    other.get_by_role("button", name="Le récupérer").click()
    confirm_import(other)
    expect(Cell(other).editor).to_have_text("partagé = 2")
    expect(other.locator("saved-work .found")).to_be_empty()
    assert Cell(page).code() == "partagé = 2"


def test_blocked_storage_is_reported_and_the_cell_still_runs(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    page.goto(SANDBOX)
    cell = Cell(page)
    assert cell.run("6 * 7") == "42\n"
    expect(page.locator(".notice")).to_contain_text("n’enregistre pas")


def exported(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Exporter mon travail").click()
    return Path(saved.value.path()).read_bytes()


def offer(page, content):
    file = {"name": "travail.json", "mimeType": "application/json", "buffer": content}
    page.locator("saved-work [type=file]").set_input_files(file)


def test_work_that_cannot_be_stored_can_still_be_exported(page, problems):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no') }})"
    )
    page.goto(SANDBOX)
    Cell(page).editor.fill("précieux = 1")
    expect(page.locator(".notice")).to_contain_text("Exportez")
    assert "précieux = 1" in exported(page).decode()
    # The theme reads the storage too, and does not expect a refusal.
    page.close()
    problems[:] = [problem for problem in problems if problem not in ("no", "DOMException: no")]


def test_an_import_previews_then_loses_nothing_and_runs_nothing(page, new_page):
    for name in ("exercices.html", SANDBOX):
        page.goto(name)
        Cell(page).editor.fill(f"print('{name}')")
    other = new_page()
    open_ready(other, SANDBOX)
    cell = Cell(other)
    cell.editor.fill("le_mien = 1")
    offer(other, exported(page))
    expect(other.locator("saved-work summary")).to_have_text(
        ["1. Prédire : nouveau", "Bac à sable : remplace votre code"]
    )
    assert cell.code() == "le_mien = 1"
    confirm_import(other)
    expect(cell.editor).to_have_text(f"print('{SANDBOX}')")
    cell.reaches("idle")
    other.reload()
    cell.element.get_by_text("Mes versions précédentes").click()
    cell.press("Reprendre cette version")
    expect(cell.editor).to_have_text("le_mien = 1")
    expect(cell.element.locator(".earlier pre")).to_have_text(f"print('{SANDBOX}')")
    other.goto("exercices.html")
    expect(Cell(other).editor).to_have_text("print('exercices.html')")


def test_version_1_of_the_exported_file_opens_and_other_files_are_refused(page):
    work = {"version": 1, "code": "c", "starter": "s", "earlier": ["e"], "passed": "c"}
    file = {"format": "descente-travail", "version": 1, "cells": {"exercices.md#ex-predire": work}}
    page.goto("exercices.html")
    for content, reason in [
        (json.dumps(file)[:-9], "incomplet ou abîmé"),
        ("print(1)", "ne vient pas du bouton"),
        (json.dumps(file | {"version": 4}), "plus récente"),
        (json.dumps(file).replace('["e"]', "null"), "incomplet ou abîmé"),
    ]:
        offer(page, content.encode())
        expect(page.locator("saved-work")).to_contain_text(reason)
    offer(page, json.dumps(file).encode("utf-8-sig"))
    confirm_import(page)
    expect(Cell(page).element).to_have_attribute("data-verdict", "passed")
    assert json.loads(exported(page))["cells"] == file["cells"]

    # Another device's pass joins this one's.
    other = work | {"code": "d", "passed": "d"}
    offer(page, json.dumps(file | {"cells": {"exercices.md#ex-predire": other}}).encode())
    confirm_import(page)
    cell = Cell(page)
    expect(cell.editor).to_have_text("d")
    expect(cell.element).to_have_attribute("data-verdict", "passed")
    cell.element.get_by_text("Mes versions précédentes").click()
    cell.press("Reprendre cette version")
    expect(cell.editor).to_have_text("c")
    expect(cell.element).to_have_attribute("data-verdict", "passed")


@pytest.mark.first_visit
def test_work_stays_with_its_exercise_and_a_new_starter_is_offered(page, host):
    page.goto("exercices.html")
    Cell(page, "ex-erreur").editor.fill("le_mien = 1")

    def revised(path, body):
        for old, new in [
            (b"ex-erreur", b"@@@"),
            (b"ex-predire", b"ex-erreur"),
            (b"@@@", b"ex-autre"),
        ]:
            body = body.replace(old, new) if path.endswith(".html") else body
        return body

    host.tamper = revised
    page.goto("exercices.html?revised")
    cell = Cell(page)
    expect(cell.editor).to_have_text("le_mien = 1")
    cell.element.get_by_text("Le code de départ a changé").click()
    cell.press("Repartir de ce code")
    expect(cell.editor).to_contain_text("def predire")
    expect(cell.element.locator(".earlier pre")).to_have_text("le_mien = 1")


def test_the_next_edit_stores_again_all_that_was_erased(page):
    page.goto(SANDBOX)
    Cell(page).editor.fill("autre_page = 1")
    page.goto("exercices.html")
    Cell(page).editor.fill("à_l_écran = 1")
    page.evaluate("localStorage.clear()")
    Cell(page, "ex-erreur").editor.fill("ailleurs = 1")
    page.reload()
    assert Cell(page).code() == "à_l_écran = 1"
    assert "autre_page" in exported(page).decode()
    page.evaluate("localStorage.clear()")
    Cell(page).press("Réinitialiser")
    expect(Cell(page).element.locator(".earlier pre")).to_have_text("à_l_écran = 1")


def test_answers_survive_a_reload_and_travel_with_the_work(page, new_page, tmp_path):
    open_built(page)
    box = page.locator(".prediction").first
    radios = box.get_by_role("radio")
    keys = [radio.get_attribute("value") for radio in radios.all()]
    radios.nth(0).check()
    radios.nth(1).check()
    page.reload()
    expect(radios.nth(1)).to_be_checked()
    [answer] = json.loads(exported(page))["answers"].values()
    assert (answer["first"]["value"], answer["last"]["value"]) == ([keys[0]], [keys[1]])
    other = new_page()
    open_built(other)
    offer(other, hand_in(page, "Zoé", tmp_path).read_bytes())
    expect(other.locator("saved-work .changes")).to_contain_text("1 réponse")
    confirm_import(other)
    expect(other.locator(".prediction").first.get_by_role("radio").nth(1)).to_be_checked()


def test_numbers_several_choices_and_challenges_survive_a_reload(page, tmp_path):
    open_ready(page)
    applet = Applet(page, "taux")
    applet.type("taux", "0,9")
    won = applet.element.locator("[data-challenge][data-won]")
    expect(won).to_have_count(1)
    page.reload()
    expect(won).to_have_attribute("data-challenge", "diverging")
    challenge = f"Défi relevé : {won.text_content()}"

    page.goto("ecrire.html")
    number = page.locator(".answers [data-answer]").first
    typed = number.get_attribute("data-answer").replace(".", ",")
    for text in ("-999", typed):
        number.fill(text)
        number.press("Enter")
    several = page.locator(".admonition:has(.answers [type=checkbox])").first
    for label in several.locator("label.right").all():
        label.click()
    page.reload()
    expect(number).to_have_value(typed)
    expect(several.locator("label:has(:checked)")).to_have_count(
        several.locator("label.right").count()
    )
    page.goto(hand_in(page, "Zoé", tmp_path).as_uri())
    for text in (challenge, "-999 » (faux)", f"{typed} » (juste)", "origine » (juste)"):
        expect(page.locator("main")).to_contain_text(text)
