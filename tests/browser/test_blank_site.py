"""A page on Hooke's law, from one CSV and one Markdown file, and the class that does it."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from descente_site.command import project, sites
from tests.browser.errands import create_activity, hand_in
from tests.browser.student import Applet, Cell
from tests.browser.waits import BUILT, open_ready, page_says, patient
from tests.teacher import write_hooke


@pytest.mark.first_visit
def test_a_blank_site_teaches_hookes_law(page, browser, host, tmp_path):
    project.create(tmp_path, blank=True)
    write_hooke(tmp_path)
    host.folder = tmp_path / "site"
    sites.build(sites.load(tmp_path / "mkdocs.yml", strict=True), host.folder)
    open_ready(page, "hooke.html")
    line = Applet(page, "droite")
    [before] = line.numbers("erreur")
    line.drag("gauche", 0, 40)
    assert line.numbers("erreur")[0] < before
    for name in ("droite", "taux"):
        shown = str(Applet(page, name).shown())
        assert "Allongement" in shown
        assert not re.search(r"(?i)maison|prix|\$|m²", shown)
    cell = Cell(page, "raideur")
    cell.element.locator("input[name=k]").fill("0.08")
    expect(cell.output).to_contain_text("k vaut 0.08")

    copies = []
    for name, answer, formula, verdict in [
        ("Ali", "Il quadruple", "9.81 * g", "failed"),
        ("Éva", "Il double", "g * 9.81", "failed"),
        ("Zoé", "Il double", "0.00981 * g", "passed"),
    ]:
        page.get_by_text(answer).click()
        Cell(page, "poids").check(f"def poids(g): return {formula}", verdict)
        copies.append(hand_in(page, name, tmp_path))
        page.evaluate("localStorage.clear()")
        page.reload()
        page.wait_for_function(BUILT)
    open_ready(page, "classe.html")
    page.set_input_files("class-grid [type=file]", copies)
    expect(page.locator("td[data-verdict]")).to_have_text(["✗", "✗", "✓"])
    expect(page.locator("td[data-answer]")).to_have_text(["✗", "✓", "✓"])
    expect(page.locator(".commonest li")).to_contain_text(["Il quadruple", "doit être en kg"])

    # Its Moodle activity is made from the offline copy.
    with patient(browser.new_context(base_url=host.url)) as context:
        teacher = context.new_page()
        teacher.goto("moodle.html")
        page_says(teacher, "offline", "ready")
        host.unplug()
        teacher.reload()
        with zipfile.ZipFile(create_activity(teacher, tmp_path)) as package:
            assert '"names":["hooke.md#poids"]' in package.read("activite-moodle.html").decode()
