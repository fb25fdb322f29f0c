"""From a control's move to Python's numbers on the page, against the display's frame time."""

import statistics
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host

SWEEP = Path(__file__).with_name("sweep.js").read_text(encoding="utf-8").replace("export ", "")
# What to drag in each applet, and a number that Python must then answer.
CONTROLS = {
    "droite": (".plot-knob", "erreur"),
    "ecarts": (".plot-pad", "erreur"),
    "ressorts": (".plot-knob", "erreur"),
    "parabole": (".plot-knob", "erreur"),
    "paysage": (".map .plot-ring", "erreur"),
    "pas-a-pas": (".plot-ring", "erreur"),
    "taux": ("[type=range]", "erreur"),
    "ravin": ("[type=range]", "b-m2"),
}
# The same for the applets of other pages.
ELSEWHERE = {
    "vos-donnees": {"vos-donnees": (".plot-cursor", "prediction")},
    "plus-loin": {"manchots": (".plot-knob", "erreur")},
}


def main() -> None:
    with Host(ROOT / "site").running() as host, sync_playwright() as playwright:
        page = browser.launch_full(playwright).new_page(device_scale_factor=2)
        page.goto(host.url)
        page.wait_for_selector("[data-offline=ready]")
        throttle = page.context.new_cdp_session(page)
        for slowdown in (1, 4):
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            print(f"page's thread slowed {slowdown}×")
            for file, controls in (ELSEWHERE | {"index": CONTROLS}).items():
                page.goto(f"{host.url}{file}.html")
                page.wait_for_selector("[data-offline=ready]")
                for name, control in controls.items():
                    _drag(page, name, *control)


def _drag(page: Page, name: str, selector: str, number: str) -> None:
    applet = page.locator(f"lesson-applet[name={name}]")
    applet.get_by_role("button", name="Réinitialiser").click()
    if name == "ecarts":
        applet.get_by_role("button", name="Voir les carrés").click()
    applet.evaluate("applet => applet.scrollIntoView()")
    control = applet.locator(selector).first
    control.hover(force=True)
    page.mouse.down()
    result = control.evaluate(f"control => {{ {SWEEP}; return sweep(control, '{number}') }}")
    page.mouse.up()
    frames = [delay / result["frame"] for delay in result["delays"]]
    median, p95 = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    print(
        f"  {name:11} median {median:.2f}, p95 {p95:.2f} frames;"
        f" {result['rate']:.0f} frames/s, {result['fresh']:.0%} with new numbers"
    )
