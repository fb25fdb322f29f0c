from playwright.sync_api import expect

DEFINITIONS = {
    "modele": "modele",
    "entrainement": "entrainement",
    "residu": "ecart",
    "gradients": "gradient",
    "taux d'apprentissage": "taux",
    "convexe": "convexe",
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
