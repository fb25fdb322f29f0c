"""Errands of several steps, which several tests run."""

from playwright.sync_api import expect

from tests.browser.waits import PATIENCE_MS


def hand_in(page, name, folder):
    """Returns the file that « Remettre mon travail » saves."""
    page.get_by_role("button", name="Remettre mon travail").click()
    page.get_by_label("Votre prénom et votre nom").fill(name)
    expect(page.locator("saved-work .copy h1")).to_have_text(f"Travail de {name}")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Enregistrer le fichier").click()
    saved.value.save_as(file := folder / saved.value.suggested_filename)
    return file


def confirm_import(page):
    """Until it says so, its answer could take the place of the next question."""
    page.get_by_role("button", name="Confirmer l’importation").click()
    expect(page.locator("saved-work .outcome")).to_contain_text("est importé")


def create_activity(page, folder):
    """Returns the package that « Créer l’activité Moodle » saves."""
    with page.expect_download(timeout=PATIENCE_MS) as saved:
        page.get_by_role("button", name="Créer l’activité Moodle").click()
    saved.value.save_as(file := folder / saved.value.suggested_filename)
    return file


def use_the_rest(page, root, site):
    """What the smoke suite leaves out: every page, the formulas' fonts, and the search."""
    for file in sorted(set(site.glob("*.html")) - {site / "404.html"}):
        page.goto(root + file.name, wait_until="domcontentloaded")
        expect(page.locator("article h1")).to_be_visible()
    page.goto(f"{root}glossaire.html")
    assert page.evaluate("document.fonts.load('1em KaTeX_Main')") != []
    page.get_by_role("textbox", name="Rechercher").press_sequentially("brouillard")
    expect(page.locator(".md-search-result__link").first).to_be_visible()
