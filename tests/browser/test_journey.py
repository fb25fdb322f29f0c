"""The lesson as a long page: its first screen, its parts, and coming back to it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.errands import hand_in
from tests.browser.student import PHONE, Applet, Cell
from tests.browser.waits import BUILT, open_built, open_ready

# Every id of the released lesson, but the search's, which are digests of a paragraph's words.
RELEASED = json.loads(Path(__file__).with_name("lesson_0.5.json").read_text(encoding="utf-8"))
LONGEST_PROSE = """() => {
    const stops = [...document.querySelectorAll(
        "article :is(lesson-applet, python-cell, .answers, .resume, table, summary)")]
        .filter((stop) => stop.checkVisibility()).map((stop) => stop.getBoundingClientRect());
    return Math.max(...stops.slice(1).map((stop, i) => stop.top - stops[i].bottom));
}"""


def test_the_lesson_keeps_its_released_anchors_and_answers(site):
    page = (site / "index.html").read_text(encoding="utf-8")
    assert set(RELEASED["ids"]) <= set(re.findall(r' id="(.*?)"', page))
    for name, question in RELEASED["questions"].items():
        choice = rf'<input[^>]* name="{name}"[^>]* value="(\w+)"'
        assert re.findall(choice, page) == question["choices"]
        assert re.findall(f'<label class="right">{choice}', page) == [question["right"]]


def test_on_a_phone_the_first_task_and_the_summary_come_soon(new_page):
    page = new_page(**PHONE | {"viewport": {"width": 390, "height": 720}})
    open_ready(page)
    page.wait_for_function(BUILT)
    page.evaluate("document.fonts.ready")
    assert page.locator("#applet-droite").bounding_box()["y"] < 2_000
    assert page.locator("#en-un-ecran").bounding_box()["y"] < 18_000
    expect(page.locator("python-cell:visible")).to_have_count(0)
    page.get_by_role("link", name="pente", exact=True).tap()
    expect(page.get_by_role("tooltip")).to_contain_text("slope")


def test_what_is_folded_is_reached_by_a_link_an_embed_and_the_search(page):
    for anchor in ("faire-des-pas", "lerreur-en-python", "applet-plusieurs-fonds"):
        page.goto("glossaire.html")
        open_built(page, f"index.html#{anchor}")
        expect(page.locator(f"#{anchor}")).to_be_in_viewport()
    page.get_by_role("textbox", name="Rechercher").press_sequentially("plus exigeant")
    page.locator(".md-search-result__link", has_text="exigeant").first.click()
    expect(page.locator("article p", has_text="plus exigeant")).to_be_in_viewport()
    for query, shown in [
        ("cellule=essayer-un-taux", ".cm-editor"),
        ("applet=modele-moyenne", "canvas"),
        ("question=q-courbe-lente", "canvas"),
    ]:
        page.goto(f"index.html?{query}")
        expect(page.locator(f".alone {shown}").first).to_be_visible()


def test_a_questions_figure_stays_out_of_its_title_in_a_copy(page, tmp_path):
    open_built(page)
    page.locator("#q-courbe-remonte label.right").click()
    page.goto(hand_in(page, "Zoé", tmp_path).as_uri())
    expect(page.locator("main")).to_contain_text("Une amie vous montre")
    expect(page.locator("main")).not_to_contain_text(re.compile("remonte de plus|import numpy"))


def test_the_summary_prints_on_one_sheet(page):
    open_built(page, "aide-memoire.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_long_output_prints_whole(page):
    open_ready(page)
    cell = Cell(page, "faire-des-pas")
    cell.run("for pas in range(60):\n    print(pas)")
    page.emulate_media(media="print")
    assert cell.output.locator(".text").evaluate("e => e.scrollHeight <= e.clientHeight")


def test_on_a_phone_headings_keep_their_rank_and_the_gaps_have_one_plot(new_page):
    page = new_page(**PHONE)
    page.goto("index.html")
    expect(Applet(page, "ecarts").element.locator("canvas:visible")).to_have_count(1)
    size = "e => parseFloat(getComputedStyle(e).fontSize)"
    sizes = [page.locator(f"article h{rank}").first.evaluate(size) for rank in (1, 2, 3, 4)]
    assert sizes == sorted(sizes, reverse=True)


def test_a_reader_sees_a_picture_first_and_often_and_can_resume(new_page):
    page = new_page(**PHONE)
    open_built(page)
    expect(page.locator("#applet-apprendre canvas").first).to_be_in_viewport(ratio=1)
    assert page.evaluate(LONGEST_PROSE) < 1.15 * PHONE["viewport"]["height"]
    expect(page.get_by_role("link", name="Reprendre")).to_have_count(0)

    page.get_by_label("Elle baisse, puis remonte.").check()
    legs = page.locator(".journey span")
    expect(legs.nth(1)).to_have_css("--read", "1")
    expect(legs.nth(3)).to_have_css("--read", "0")

    page.goto("glossaire.html")
    open_built(page)
    part = page.locator("li:has(.etape)").nth(2)
    expect(part).to_have_attribute("data-answered", "1\u00a0question sur\u00a03")
    page.get_by_role("link", name="Reprendre").click()
    expect(page.locator("#un-seul-parametre")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Reprendre")).to_have_count(0)

    # What follows the summary is no part of the journey.
    for question in ("q-garder", "q-standardiser"):
        page.locator(f"#{question} input").first.check()
    last = page.locator("li:has(.etape)").last
    expect(last).to_have_attribute("data-answered", "1\u00a0question sur\u00a07")
    page.locator("#en-un-ecran").evaluate("heading => heading.scrollIntoView()")
    expect(legs.last).to_have_css("--read", "1")


def test_a_reader_who_came_by_a_link_can_resume_too(page):
    def come_back():
        page.goto("glossaire.html")
        open_built(page, "index.html#son-erreur")
        expect(page.locator("#son-erreur")).to_be_in_viewport()

    come_back()
    page.locator("#la-taille-des-pas").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator(".journey span").nth(2)).to_have_css("--read", "1")
    offer = page.get_by_role("link", name="Reprendre")
    for _ in range(2):
        come_back()
        expect(offer).to_contain_text("La taille des pas")
    offer.click()
    expect(page.locator("#la-taille-des-pas")).to_be_in_viewport()
    expect(offer).to_have_count(0)
