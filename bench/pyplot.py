"""matplotlib in a cell: what its import downloads, and how long its figures take."""

import statistics
import time

from playwright.sync_api import Browser, sync_playwright

from bench.cells import run
from descente_site.toolchain import ROOT
from tools import browser as browsers
from tools.host import Host

RUNS = 3
FIGURE = """\
import matplotlib.pyplot as plt
plt.scatter([30, 60, 90], [110, 210, 330], label="Ventes")
plt.plot([0, 100], [0, 360], "r")
plt.xlabel("Surface")
plt.legend()
plt.show()
"""
START = "import matplotlib.pyplot as plt, numpy as np\nt = np.arange(100_000)\n"
HEAVY = {
    "curve of 100,000 points": "plt.plot(np.sin(t**1.3))",
    "cloud of 100,000 points": "plt.scatter(np.sin(t), np.sin(t**1.3), s=4)",
    "surface of 50 × 50": "x, y = np.mgrid[:50, :50]\n"
    "plt.axes(projection='3d').plot_surface(x, y, x * y)",
    "savefig as PNG": "plt.plot([1, 3, 2]); plt.savefig('a.png'); plt.close()",
    "30 frames": "for k in range(30): plt.plot([0, k]); plt.pause(0.01)",
}


def measure(browser: Browser, host: Host) -> dict[str, float]:
    """In a new profile, where no offline copy is made."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{host.url}bac-a-sable.html")
        plain = min(run(page, "print(1)") for _ in range(3))
        # The snapshot is made meanwhile, on the other core.
        time.sleep(5)
        host.bytes_sent = 0
        results = {"a cell that prints, s": plain, "first figure, s": run(page, FIGURE)}
        results["downloaded, MB"] = host.bytes_sent / 1e6
        results["later figures, s"] = statistics.median(run(page, FIGURE) for _ in range(5))
        return results | {f"{name}, s": run(page, START + code) for name, code in HEAVY.items()}


def main() -> None:
    with sync_playwright() as playwright, Host(ROOT / "site").running() as host:
        browser = browsers.launch_full(playwright)
        rounds = [measure(browser, host) for _ in range(RUNS)]
    for name in rounds[0]:
        print(f"{name:30} {statistics.median(results[name] for results in rounds):5.2f}")
