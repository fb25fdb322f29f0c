"""What the two printed versions hold, beyond the questions themselves."""

import re

from playwright.sync_api import expect

from tests.browser.student import PHONE, Cell
from tests.browser.test_questions import PENCIL, printed
from tests.browser.waits import BUILT, open_built, open_ready

# Words that would settle each page's predictions (model-labelled).
GIVEAWAYS = {
    "index.html": "c’est la meilleure|parabole|angle droit|raccourcissent|plus en plus loin",
    "plus-loin.html": "se rapprochent|y compris|manchots près",
    "bien-juger.html": "se trompe|penche|reste en place",
    "mieux-descendre.html": "irrégulier|dépasse le fond|la plus profonde",
}


def test_no_caption_settles_a_prediction(site):
    for name, words in GIVEAWAYS.items():
        html = (site / name).read_text(encoding="utf-8")
        captions = re.findall(r"(?s)Prédisez d.*?<figcaption>(.*?)</figcaption>", html)
        assert len(captions) >= 2
        assert [caption for caption in captions if re.search(words, caption)] == []


def test_neither_version_shows_the_teachers_own_work(page):
    open_ready(page)
    page.wait_for_function(BUILT)
    versions = ["sans les réponses", "avec le corrigé"]
    before = [printed(page, version) for version in versions]
    page.emulate_media(media="screen")
    page.get_by_label("Elle baisse, puis remonte.").check()
    cell = Cell(page, "essayer-un-taux")
    cell.run("print('mon', 'brouillon')")
    assert [printed(page, version) for version in versions] == before
    assert "descendre(x, prix" in before[0]
    assert page.locator(".published canvas").evaluate("canvas => canvas.width") > 100
    mark = "item => getComputedStyle(item, '::after').display"
    assert page.locator("li:has(.etape)").nth(2).evaluate(mark) == "none"
    page.pdf(page_ranges="1")
    expect(cell.output).to_be_visible()


def test_the_key_fills_the_table_and_is_printed_only_when_asked(page, new_page, site):
    phone = new_page(**PHONE)
    for device, come_back in [
        (page, page.pdf),
        (phone, lambda: phone.evaluate("dispatchEvent(new Event('focus'))")),
    ]:
        open_built(device, PENCIL)
        filled = device.locator("td strong:visible")
        expect(filled).to_have_count(0)
        printed(device, "avec le corrigé")
        rows = [(x, x + 1, y - (x + 1)) for x, y in [(1, 1), (2, 5), (3, 6)]]
        key = [str(n).replace("-", "−") for x, p, e in rows for n in (p, e, e * e, x * e)]
        expect(filled).to_have_text(key)
        come_back()
        expect(filled).to_have_count(0)
    assert not re.search(r"3\s*6\s*4\s*2", (site / "search/passages.json").read_text("utf-8"))
