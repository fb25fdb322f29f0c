"""Write the README's picture from the built site."""

from playwright.sync_api import sync_playwright

from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host


def main() -> None:
    with Host(ROOT / "site").running() as host, sync_playwright() as playwright:
        page = browser.launch(playwright).new_page(viewport={"width": 1280, "height": 720})
        page.goto(host.url)
        page.wait_for_function("document.documentElement.dataset.python === 'ready'")
        applet = page.locator("lesson-applet[name=paysage]")
        applet.evaluate("applet => scrollBy(0, applet.getBoundingClientRect().top - 70)")
        applet.locator("canvas").first.wait_for()
        page.screenshot(path=ROOT / "docs/dev/screenshot.png", animations="disabled")


if __name__ == "__main__":
    main()
