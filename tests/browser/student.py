"""What a student does to an applet or a cell, in the words that the tests use."""

import base64
import json
import re
import time
import zlib

from playwright.sync_api import expect

from tests.browser.waits import BUILT, TWO_FRAMES, shows

PHONE = {
    "viewport": {"width": 375, "height": 700},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}


def swipe(page, x, y, dx, dy):
    """The finger rests before it lifts, so nothing glides. Returns how far the page scrolled."""
    touch, before = page.context.new_cdp_session(page), page.evaluate("scrollY")
    began = time.time() - 0.4
    for step in range(8):
        point = {"x": x + dx * step / 7, "y": y + dy * step / 7}
        kind = "touchMove" if step else "touchStart"
        event = {"type": kind, "touchPoints": [point], "timestamp": began + step / 50}
        touch.send("Input.dispatchTouchEvent", event)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate(TWO_FRAMES)
    return page.evaluate("scrollY") - before


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Part:
    def __init__(self, page, selector):
        self.page, self.selector = page, selector
        self.element = page.locator(selector)
        page.wait_for_function(BUILT)
        for fold in self.element.locator(
            "xpath=ancestor::details[@class='info'][not(@open)]"
        ).all():
            fold.locator("summary").first.click()
        self.element.evaluate("element => element.scrollIntoView({block: 'center'})")

    def press(self, button):
        self.element.get_by_role("button", name=button).first.click()


class Applet(Part):
    def __init__(self, page, name):
        super().__init__(page, f"lesson-applet[name={name}]")

    def press(self, button):
        if not self.element.get_by_role("button", name=button).count():
            self.unfold()
        super().press(button)

    def unfold(self):
        closed = self.element.locator("[data-action=tools][aria-expanded=false]:visible")
        if closed.count():
            closed.click()

    def data(self, name):
        return self.element.locator(f"data[data-name={name}]").first

    def settle(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_function(
            f"document.querySelector('{self.selector}:not([data-pending])')"
        )
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def numbers(self, *names):
        self.settle()
        return [float(self.data(name).get_attribute("value")) for name in names]

    def handle(self, name):
        return self.element.locator(".plot-handle, [type=range]").and_(
            self.element.get_by_label(name)
        )

    def drag(self, name, dx, dy):
        x, y = centre(self.handle(name))
        self.page.mouse.move(x + 5, y + 5)
        self.page.mouse.down()
        self.page.mouse.move(x + 5 + dx, y + 5 + dy, steps=6)
        self.page.mouse.up()
        self.page.evaluate(TWO_FRAMES)

    def type(self, name, text):
        field = self.element.locator(f"input[name={name}]")
        if not field.is_visible():
            self.press("Nombres")
        field.fill(text)
        field.press("Enter")

    def says(self, text):
        shows(self.page, f"{self.selector} .caption", text)

    def enlarge(self):
        self.press("Plein écran")
        self.page.wait_for_function("document.fullscreenElement")
        self.settle()

    def has_shrunk(self):
        """The page scrolls to it in the frame that follows."""
        expect(self.element).not_to_have_attribute("data-large", "")
        self.page.wait_for_function("!document.fullscreenElement")
        self.page.evaluate(TWO_FRAMES)

    def choose(self, sales):
        self.unfold()
        self.element.get_by_role("combobox").select_option(sales)
        self.settle()

    def link(self):
        self.press("Lien")
        field = self.element.locator(".link input")
        expect(field).to_be_visible()
        url = field.input_value()
        self.press("Lien")
        expect(field).to_be_hidden()
        return url

    def state(self):
        """What its link holds, read as docs/dev/architecture.md describes."""
        self.settle()
        payload = self.link().rpartition(".1.")[2]
        return json.loads(zlib.decompress(base64.urlsafe_b64decode(payload + "==")))

    def shown(self):
        """Its text, the values behind its numbers, and its pictures' descriptions."""
        self.settle()
        text = self.element.locator(".applet").inner_text()
        details = self.element.locator(".applet canvas, data").evaluate_all(
            "all => all.map(e => e.getAttribute('value') ?? e.ariaLabel)"
        )
        assert not re.search("NaN|Infinity|∞|undefined|null\\b", text + str(details))
        return text, details

    def pictures(self):
        """Far from the window, a canvas has no picture."""
        canvases = self.element.locator("canvas")
        self.element.scroll_into_view_if_needed()
        expect(self.element.locator("canvas[width='1']:visible")).to_have_count(0)
        return canvases.evaluate_all("all => all.map(c => c.toDataURL())")


# On the page of exercises, it is the first of them.
FIRST_CELL = "python-cell:not(#exemple-resolu) >> nth=0"


class Cell(Part):
    def __init__(self, page, name=None):
        super().__init__(page, f"python-cell#{name}" if name else FIRST_CELL)
        self.editor = self.element.locator(".cm-content")
        # A folded cell is under its applet's « Voir le code », and its output is the applet.
        applet = self.element.locator("xpath=ancestor::lesson-applet")
        if applet.count() and self.element.is_hidden():
            Applet(page, applet.get_attribute("name")).press("Voir le code")
        self.output = (applet if applet.count() else self.element).locator("output")

    def code(self):
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def check(self, code, verdict):
        self.editor.fill(code)
        self.press("Vérifier")
        expect(self.element).to_have_attribute("data-verdict", verdict)
        return self.output.text_content()

    def reaches(self, state):
        expect(self.element).to_have_attribute("data-state", state)

    def run(self, code, until="done"):
        self.editor.fill(code)
        self.press("Exécuter")
        self.reaches(until)
        return self.output.text_content()
