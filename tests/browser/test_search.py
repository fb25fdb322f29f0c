from playwright.sync_api import expect

from tests.browser.student import PHONE
from tests.browser.waits import open_built

DEFINITIONS = {
    "modele": "modele",
    "entrainement": "entrainement",
    "residu": "ecart",
    "gradients": "gradient",
    "taux d'apprentissage": "taux",
    "convexe": "convexe",
    "convergence": "converger",
    "divergence": "diverger",
    "standardisation": "standardiser",
    "normalisation": "standardiser",
    "MSE": "erreur",
    "hyper-paramètre": "hyperparametre",
    "RMSE": "ecart-typique",
    "sur-apprentissage": "surapprentissage",
    "minilot": "mini-lot",
    "sur apprentissage": "surapprentissage",
    "valeur aberrante": "valeur-aberrante",
}


def search(page, words):
    box = page.get_by_role("textbox", name="Rechercher")
    box.fill("")
    box.press_sequentially(words)
    return page.locator(".md-search-result__link")


def test_a_term_leads_to_its_definition_and_any_result_to_its_words(page):
    page.goto("credits.html")
    for words, anchor in DEFINITIONS.items():
        first = search(page, words).first
        expect(first).to_have_js_property("hash", f"#{anchor}")
    first.click()
    expect(page.locator("dt#valeur-aberrante")).to_be_in_viewport()
    page.goto("credits.html")
    search(page, "Legendre").filter(has_text="Legendre publie").click()
    expect(page.locator("p", has_text="Legendre publie")).to_be_in_viewport()


def test_the_search_gives_no_answer_away(site):
    index = (site / "search/passages.json").read_text(encoding="utf-8")
    assert "Legendre" in index
    assert "on peut les jeter" not in index


def test_on_a_phone_a_result_on_this_page_is_scrolled_to(new_page):
    page = new_page(**PHONE)
    open_built(page)
    for words in ("Legendre publie", "Ce courriel"):
        page.locator(".md-header__button[for=__search]").tap()
        result = search(page, words).filter(has_text=words)
        expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
        result.tap()
        expect(page.locator("#__search")).not_to_be_checked()
        page.wait_for_timeout(300)  # Material would scroll back 100 ms after closing.
        expect(page.locator("article p", has_text=words)).to_be_in_viewport()
