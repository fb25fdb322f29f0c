"""A seeded random walk over a page. For a longer hunt: STRESS_WALKS=20 pytest -k stress"""

import os
import random
import re

import pytest

from tests.browser.student import Cell
from tests.browser.waits import BUILT, open_built, python_is

STEPS = {"index.html": 70, "plus-loin.html": 25, "vos-donnees.html": 25, "exercices.html": 15}
NUMBERS = ["0", "-1", "1e-9", "0,5", "3", "999", "1 000 000", "-1e20", "1e308", "", "abc"]
KEYS = ["ArrowUp", "ArrowLeft", "PageDown", "Shift+ArrowRight", "Enter", "Delete", "Escape"]
PROGRAMS = ["6 * 7", "while True: print(1)", "input()", "1 / 0", "import descente\nhelp()", "é ="]
# With the drawers open, but not the code's, whose text may well say "NaN".
ON_SCREEN = """[...document.querySelectorAll(".applet, .drawer.fields")].flatMap((part) => [
    part.innerText,
    ...[...part.querySelectorAll("*")].flatMap((e) => [e.value, e.ariaLabel, e.ariaValueText]),
]).filter((text) => text != null).join(" ")"""
# Finds and acts in one task, since what is on show may be gone by the next.
ANY = """([selector, share, value]) => {
    const found = [...document.querySelectorAll(selector)].filter(
        (e) => e.checkVisibility({ visibilityProperty: true }) && e.getClientRects().length);
    const chosen = found[Math.floor(share * found.length)];
    chosen?.scrollIntoView({ block: "center" });
    return chosen && (%s)(chosen, value);
}"""
CENTRE = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
CLICK = "button => button.click()"
FOCUS = "handle => (handle.focus(), handle === document.activeElement)"
CHOOSE = """(menu, share) => {
    const options = [...menu.options].filter((option) => !option.hidden);
    menu.selectedIndex = options[Math.floor(share * options.length)].index;
    menu.dispatchEvent(new Event("change", { bubbles: true }));
}"""
TYPE = "(field, text) => { field.value = text; field.dispatchEvent(new Event('change')) }"
# An applet waits for an endless program to be stopped, and its Python for the reader to be near.
ANSWERED = """() => {
    const waiting = document.querySelector("[data-pending]");
    if (!waiting) return true;
    document.querySelector("[data-state=running]:not([data-moved]) [data-action=stop]")?.click();
    waiting.scrollIntoView();
}"""


class Walker:
    def __init__(self, page, seed):
        self.page, self.seeds, self.work = page, random.Random(seed), {}
        self.chance = random.Random(self.seeds.random())

    def any(self, selector, act, value=None):
        """Acts on one that can be used now, in the middle of the window."""
        return self.page.evaluate(ANY % act, [selector, self.chance.random(), value])

    def drag(self):
        if start := self.any(".applet :is(.plot-handle, .plot-pad, [type=range], canvas)", CENTRE):
            self.page.evaluate("document.activeElement.blur()")  # No key may reach an editor.
            self.page.mouse.move(*start)
            self.page.mouse.down()
            for _ in range(2):
                self.page.mouse.move(*(v + self.chance.gauss(0, 150) for v in start), steps=2)
                if self.chance.random() < 0.3:
                    self.page.keyboard.press(self.chance.choice(KEYS))
            self.page.mouse.up()

    def press_a_key(self):
        if self.any(".applet :is(.plot-handle, [type=range])", FOCUS):
            self.page.keyboard.press(self.chance.choice(KEYS))

    def press_a_button(self):
        dialogs = "[data-action=open], [data-action=save], [data-action=enlarge]"
        spared = f"{dialogs}, python-cell [data-action=reset]"  # It would rightly replace the work.
        self.any(f"lesson-applet :is(button, [type=checkbox]):not({spared})", CLICK)

    def choose(self):
        self.any(".applet select:has(option)", CHOOSE, self.chance.random())

    def type_a_number(self):
        self.page.locator(".drawer.fields").evaluate_all("all => all.map(d => d.hidden = false)")
        self.any("lesson-applet .field input:enabled", TYPE, self.chance.choice(NUMBERS))

    def resize(self):
        width, height = self.chance.randint(320, 1600), self.chance.randint(400, 1000)
        self.page.set_viewport_size({"width": width, "height": height})

    def change_theme(self):
        self.page.locator("[name=__palette]:not(:checked)").first.dispatch_event("click")

    def write_and_run(self):
        cells = self.page.locator("python-cell:not(lesson-applet *), python-cell:visible")
        name = self.chance.choice(cells.evaluate_all("all => all.map(cell => cell.id)"))
        self.work[name] = f"# {self.chance.random()}\n{self.chance.choice(PROGRAMS)}"
        Cell(self.page, name).editor.fill(self.work[name])
        self.page.keyboard.press("Control+Enter")

    def stop(self):
        self.any("[data-action=stop][aria-disabled=false]", CLICK)

    def reload(self):
        self.page.reload()
        self.page.wait_for_function(BUILT)

    def step(self):
        # What one step finds on show must not change the steps that follow.
        self.chance = random.Random(self.seeds.random())
        weights = {
            self.drag: 8,
            self.press_a_button: 6,
            self.type_a_number: 4,
            self.press_a_key: 3,
            self.choose: 2,
            self.resize: 2,
            self.write_and_run: 2,
            self.stop: 2,
            self.change_theme: 1,
            self.reload: 0.7,
        }
        [action] = self.chance.choices(list(weights), list(weights.values()))
        action()
        self.check(action.__name__)

    def check(self, after):
        self.page.evaluate("new Promise(requestAnimationFrame)")
        faults = re.findall(r".{0,40}(?:NaN|Infinity|∞|undefined)", self.page.evaluate(ON_SCREEN))
        assert faults == [], f"after {after}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("STRESS_WALKS", 1))))
@pytest.mark.parametrize("name", STEPS)
def test_a_random_walk_leaves_no_error_no_nan_and_all_the_work(page, name, seed):
    open_built(page, name)
    walker = Walker(page, f"{name} {seed}")
    walker.write_and_run()
    for _ in range(STEPS[name]):
        walker.step()
    python_is(page, "ready")
    page.wait_for_function(ANSWERED)
    walker.check("the last answer")
    walker.reload()
    assert {cell: Cell(page, cell).code() for cell in walker.work} == walker.work
