"""The model that writes."""

import pytest
from playwright.sync_api import expect

from descente.tableaux.listes import communes
from tests.browser.student import PHONE, Applet
from tests.browser.waits import open_ready, page_says


@pytest.mark.first_visit
def test_it_loads_on_demand_learns_pauses_is_ruined_and_takes_a_list(new_page, host):
    page = new_page(**PHONE)
    open_ready(page)
    applet = Applet(page, "noms")
    step, names = (applet.element.locator(part) for part in ("[name=pas]", ".words b"))
    [start], gibberish = applet.numbers("erreur"), names.all_inner_texts()
    assert not [path for path in host.requests if "communes" in path]

    applet.press("Lancer")
    page.wait_for_function("input => input.valueAsNumber >= 400", arg=step.element_handle())
    applet.press("Pause")
    [trained], paused = applet.numbers("erreur"), step.input_value()
    assert trained < 0.65 * start
    voice = applet.element.locator("[aria-live=polite]:visible")
    expect(voice).to_contain_text("en baisse. Son erreur a baissé de")
    assert not set(names.all_inner_texts()) & set(gibberish)
    applet.type("debut", "Sain")
    expect(applet.element.locator(".bars b").first).to_have_text("t")
    assert (applet.numbers("erreur"), step.input_value()) == ([trained], paused)

    applet.element.locator("[type=range][name=taux]").press("End")
    applet.says("pire qu’au départ")
    applet.element.get_by_text("Votre propre liste").first.click()
    own = applet.element.locator("textarea[name=liste]")
    own.fill("<b>Léa, Zoé, Tom")
    applet.says("et elle en a 3")
    own.fill(", ".join(communes()[:3000]))
    applet.says("tirés au hasard")
    assert (applet.numbers("exemples"), step.input_value()) == ([3000], "0")
    applet.press("Lien")
    expect(applet.element.locator(".drawer.link")).to_contain_text("trop long pour un lien")
    applet.press("Réinitialiser")
    expect(names).to_have_text(gibberish)
    expect(own).to_be_hidden()
    assert not [path for path in host.requests if "-rest" in path]


@pytest.mark.first_visit
def test_it_learns_with_the_server_gone(new_page, host):
    page = new_page(service_workers="allow")
    open_ready(page)
    page_says(page, "offline", "ready")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.unplug()
    open_ready(page)
    applet = Applet(page, "noms")
    applet.element.locator("[name=pas]").fill("80")
    applet.says("Son erreur a baissé")
