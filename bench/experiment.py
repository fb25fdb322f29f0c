"""From a slider's move to the frame that shows Python's new figure, for an `@experience`."""

import statistics

from playwright.sync_api import Locator, sync_playwright

from bench.cells import run
from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host
from tools.samples import EXPERIMENT

# Each move comes at the start of a frame, and is timed until the start of the frame that shows it.
SWEEP = """async (slider) => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const experiment = slider.closest(".experiment");
  const idle = await nextFrame();
  for (let i = 0; i < 29; i++) await nextFrame();
  const frame = ((await nextFrame()) - idle) / 30;
  const [low, high, delays] = [Number(slider.min), Number(slider.max), []];
  for (let i = 0; i < 200; i++) {
    const start = await nextFrame();
    slider.valueAsNumber = low + (high - low) * ((0.618 * (i + 1)) % 1);
    slider.dispatchEvent(new Event("input"));
    let now;
    do now = await nextFrame();
    while (experiment.ariaBusy);
    delays.push((now - start) / frame);
  }
  return delays;
}"""
PAGES = "plus-loin", "bien-juger", "mieux-descendre"


def main() -> None:
    with Host(ROOT / "site").running() as host, sync_playwright() as playwright:
        page = browser.launch_full(playwright).new_page(device_scale_factor=2)
        page.goto(f"{host.url}bac-a-sable.html")
        page.wait_for_selector("[data-offline=ready]")
        run(page, EXPERIMENT)
        _sweep("example", page.locator("python-cell").first)
        for file in PAGES:
            page.goto(f"{host.url}{file}.html")
            page.wait_for_selector("[data-python=ready]")
            page.wait_for_selector("lesson-applet .cm-editor", state="attached")
            for applet in page.locator("lesson-applet:has(.experiment [type=range])").all():
                _sweep(applet.get_attribute("name") or "", applet)


def _sweep(name: str, holder: Locator) -> None:
    slider = holder.locator(".experiment [type=range]").first
    slider.scroll_into_view_if_needed()
    frames = slider.evaluate(SWEEP)
    median, p95 = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    print(f"  {name:13} median {median:.1f}, p95 {p95:.1f} frames")
