"""From navigation to the result of an edited NumPy cell, against markdown-exec."""

import statistics
import tempfile
import time
from collections.abc import Callable

from playwright.sync_api import Page, Playwright, sync_playwright

from bench import peer
from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host, Link

RUNS = 3
LINKS = {"loopback": None, "10 Mbit/s, 40 ms": Link(10e6, 0.04)}
CELL = """\
import numpy as np
x = np.linspace(0, 2, 30)
y = 3 * x + 1
m = b = 0.0
for _ in range(1000):
    gaps = y - (m * x + b)
    m, b = m + 0.2 * np.mean(x * gaps), b + 0.2 * np.mean(gaps)
f"slope {m:.3f}"
"""
# Once the page has done what it does in the background: the snapshot, then the offline copy.
SETTLED = """location.host
    ? document.documentElement.dataset.offline
    : Object.keys(localStorage).some((key) => key.startsWith("descente-python"))"""
Visit = Callable[[Page, str], None]


def visit_ours(page: Page, url: str) -> None:
    page.goto(f"{url}bac-a-sable.html", wait_until="commit")
    page.locator(".cm-content").fill(CELL)
    page.keyboard.press("Control+Enter")
    _wait_for_result(page)


def visit_peer(page: Page, url: str) -> None:
    page.goto(url, wait_until="commit")
    # Its button does nothing until Python is ready.
    page.wait_for_function("document.getElementById('exec-1--run')?.onclick != null", polling=20)
    page.evaluate("code => ace.edit('exec-1--editor').setValue(code)", CELL)
    page.evaluate("document.getElementById('exec-1--run').click()")
    _wait_for_result(page)


def _wait_for_result(page: Page) -> None:
    page.wait_for_function("document.body?.textContent.includes('slope 3.000')", polling=20)


def measure(
    playwright: Playwright, host: Host, visit: Visit, url: str
) -> tuple[float, float, float]:
    """Seconds and megabytes in a new browser, then seconds for a second visit."""
    with tempfile.TemporaryDirectory() as profile:
        # A profile on disk: the in-memory cache of a private one refuses files this large.
        chromium = playwright.chromium.launch_persistent_context(
            profile, executable_path=browser.full_chromium(playwright), args=browser.ARGUMENTS
        )
        seconds, sent = [], []
        for _ in range(2):
            page = chromium.new_page()
            time.sleep(1)
            host.bytes_sent, start = 0, time.perf_counter()
            visit(page, url)
            seconds.append(time.perf_counter() - start)
            sent.append(host.bytes_sent / 1e6)
            if visit is visit_ours:
                page.wait_for_function(SETTLED)
            page.close()
        chromium.close()
    return seconds[0], sent[0], seconds[1]


def main() -> None:
    with sync_playwright() as playwright:
        for name, link in LINKS.items():
            with (
                Host(ROOT / "site", link).running() as our_host,
                Host(peer.site(), link).running() as peer_host,
            ):
                sites = [
                    (our_host, visit_ours, our_host.url),
                    (peer_host, visit_peer, peer_host.url),
                ]
                # The first round only fills the server's gzip cache.
                rounds = [[measure(playwright, *site) for site in sites] for _ in range(RUNS + 1)]
            ours, other = (
                [statistics.median(values) for values in zip(*runs, strict=True)]
                for runs in zip(*rounds[1:], strict=True)
            )
            for label, mine, theirs in zip(
                ("cold, s", "MB", "return, s"), ours, other, strict=True
            ):
                print(
                    f"{name:17} {label:10} ours {mine:5.2f}  peer {theirs:5.2f}",
                    f" {theirs / mine:.2f}×",
                )
