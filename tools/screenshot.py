"""Write the README's picture from the built site."""

from playwright.sync_api import sync_playwright

from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host


def main() -> None:
    with Host(ROOT / "site").running() as host, sync_playwright() as playwright:
        page = browser.launch(playwright).new_page(viewport={"width": 1100, "height": 760})
        page.goto(host.url)
        applet = page.locator("lesson-applet[name=taux]")
        field = applet.locator("input[name=taux]")
        field.fill("0,29")
        field.blur()
        applet.locator("[data-regime=oscillating]").wait_for()
        applet.evaluate("applet => scrollBy(0, applet.getBoundingClientRect().top - 60)")
        page.screenshot(path=ROOT / "docs/dev/screenshot.png", animations="disabled")


if __name__ == "__main__":
    main()
