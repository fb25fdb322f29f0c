"""From a control's move to Python's numbers on the page, against the display's frame time."""

import statistics
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host

SWEEP = Path(__file__).with_name("sweep.js").read_text(encoding="utf-8").replace("export ", "")


def main() -> None:
    with Host(ROOT / "site").running() as host, sync_playwright() as playwright:
        page = browser.launch(playwright).new_page(device_scale_factor=2)
        page.goto(host.url)
        first_run = _run(page, "1")
        for applet in page.locator("lesson-applet").all():
            applet.scroll_into_view_if_needed()
            result = applet.evaluate(f"applet => {{ {SWEEP}; return sweep(applet) }}")
            frames = [delay / result["frame"] for delay in result["delays"]]
            median, p95 = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
            print(f"{applet.get_attribute('name'):8} median {median:.2f}, p95 {p95:.2f} frames")
        _run(page, "while True: pass", until="running")
        page.get_by_role("button", name="Arrêter").click()
        again = _run(page, "1")
        print(f"stop, then run: {again:.2f} s, {again / first_run:.2f}× the page's first run")


def _run(page: Page, code: str, until: str = "done") -> float:
    start = time.perf_counter()
    page.locator(".cm-content").fill(code)
    page.keyboard.press("Control+Enter")
    page.wait_for_function(f"document.querySelector('python-cell').dataset.state === '{until}'")
    return time.perf_counter() - start
