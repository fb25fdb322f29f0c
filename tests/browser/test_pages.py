import re

import pytest
from playwright.sync_api import expect

from descente_site.toolchain import NODE_MODULES
from tests.browser.contents import APPLET_PAGES, PAGES
from tests.browser.student import PHONE, Applet
from tests.browser.waits import TWO_FRAMES, open_built, open_ready, python_is

UNFOLD = """() => {
    for (const part of document.querySelectorAll("details")) part.open = true;
    for (const part of document.querySelectorAll(".drawer")) part.hidden = false;
    for (const part of document.querySelectorAll(".answers")) part.querySelector("input").click();
}"""
CLIPPED = "all => all.filter(e => e.scrollWidth > e.clientWidth + 2).map(e => e.textContent)"
TRANSITIONS = "document.getAnimations().filter(change => change instanceof CSSTransition)"
NEXT_FRAME = "new Promise(painted => requestAnimationFrame(() => setTimeout(painted)))"
AT_REST = """[...document.querySelectorAll("python-cell")].every((cell) => !cell.offsetWidth
    || cell.querySelector(cell.matches("[data-sandbox]") ? ".programs" : ".cm-editor"))"""


def open_unfolded(page, name):
    """With what unfolding builds, the sandbox's tools and the fonts, and with nothing in motion."""
    open_built(page, name)
    page.evaluate(UNFOLD)
    page.wait_for_function(AT_REST)
    page.evaluate("document.fonts.ready.then(() => {})")
    page.evaluate(TWO_FRAMES)
    page.evaluate(f"{TRANSITIONS}.forEach(change => change.finish())")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, scheme):
    page.emulate_media(color_scheme=scheme)
    options = {"resultTypes": ["violations"]}
    for name in PAGES:
        open_unfolded(page, name)
        page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
        violations = page.evaluate(f"axe.run({options}).then(({{ violations }}) => violations)")
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations] == []


def test_nothing_overflows_a_small_phone(new_page):
    page = new_page(**PHONE | {"viewport": {"width": 320, "height": 600}})
    for name in PAGES:
        open_unfolded(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        targets = "button, select, summary, .plot-handle, label:has(input), "
        targets += "input:not([type=radio], [type=checkbox])"
        boxes = page.locator(f".md-content :is({targets}):visible").evaluate_all(
            "all => all.map(e => [e.outerHTML, e.getBoundingClientRect().toJSON()])"
        )
        assert [html for html, box in boxes if min(box["width"], box["height"]) < 43.9] == []
        assert [html for html, box in boxes if box["right"] > 320 and "plot-" not in html] == []
        clipped = page.locator(".md-content :is(td, th, .formula > div, .desk)").evaluate_all(
            CLIPPED
        )
        assert clipped + page.locator(".readouts *").evaluate_all(CLIPPED) == []


@pytest.mark.parametrize("name", ["index.html", "bac-a-sable.html", "enseigner.html"])
def test_at_every_width_the_text_has_margins_and_the_page_fits(page, name):
    open_built(page, name)
    for width in (360, 480, 481, 577, 639, 640, 700, 760, 780, 800, 960, 1219, 1220, 1600):
        page.evaluate(f"{TRANSITIONS}.forEach(change => change.finish())")
        page.set_viewport_size({"width": width, "height": 700})
        # The page must fit from the first moment of what the new width sets moving.
        page.evaluate(f"{TRANSITIONS}.forEach(change => change.pause())")
        page.evaluate(NEXT_FRAME)
        text = page.locator("article > p").first.bounding_box()
        assert min(text["x"], width - text["x"] - text["width"]) >= 15, width
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator(".readouts *").evaluate_all(CLIPPED) == [], width


def test_the_theme_button_shows_its_focus_in_both_themes(page):
    page.goto("credits.html")
    page.locator(".md-header .md-logo").focus()
    page.keyboard.press("Tab")
    for title in ("Passer au thème sombre", "Passer au thème clair"):
        expect(page.get_by_title(title)).to_be_visible()
        expect(page.get_by_title(title)).to_have_css("outline-style", "solid")
        page.keyboard.press("Enter")


WHOLE = """({ width, parentElement }) =>
    Math.abs(width - devicePixelRatio * parentElement.getBoundingClientRect().width) < 1"""


def test_canvases_have_one_pixel_per_device_pixel_near_the_window_and_on_paper(new_page):
    page = new_page(**PHONE | {"device_scale_factor": 3})
    open_built(page)
    first = page.locator("#applet-apprendre canvas").first
    for width in (375, 700):
        page.set_viewport_size({"width": width, "height": 700})
        for canvas in page.locator("canvas:visible").all():
            canvas.evaluate("canvas => canvas.scrollIntoView()")
            page.wait_for_function(WHOLE, arg=canvas.element_handle())
        expect(first).to_have_js_property("width", 1)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("canvas:visible").evaluate_all(f"all => all.every({WHOLE})")


def test_a_drag_leaves_no_trace_on_a_canvas(new_page):
    page = new_page(device_scale_factor=1.75)
    open_ready(page)
    applet = Applet(page, "droite")
    applet.press("Réinitialiser")
    applet.settle()
    before = applet.pictures()
    applet.drag("gauche", 0, -400)
    assert applet.pictures() != before
    applet.press("Réinitialiser")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert applet.pictures() == before


def test_canvases_follow_the_theme(page):
    open_ready(page)
    canvas = Applet(page, "droite").element.locator("canvas")
    page.wait_for_function(WHOLE, arg=canvas.element_handle())
    red_of_background = "canvas => canvas.getContext('2d').getImageData(45, 8, 1, 1).data[0]"
    assert canvas.evaluate(red_of_background) > 200
    page.get_by_title("Passer au thème sombre").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert canvas.evaluate(red_of_background) < 60


LOADED = "[...document.querySelectorAll('.applet-still img')].every((one) => one.naturalWidth)"


def unfold_all(page):
    for fold in page.locator("details.info > summary").all():
        fold.click()


def whole_on_paper(page):
    applets = page.locator("lesson-applet").count()
    assert applets >= list(APPLET_PAGES.values()).count("index.html")
    expect(page.locator(".applet-still:visible")).to_have_count(applets)
    for image in page.locator(".applet-still img").all():
        image.scroll_into_view_if_needed()
        expect(image).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".formula .katex-html").first).to_be_visible()
    expect(page.locator("#essayer-un-taux")).to_contain_text("descendre(x, prix")
    assert "{{" not in page.locator("article").inner_text()


def test_without_javascript_text_formulas_figures_and_questions_remain(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    unfold_all(page)
    whole_on_paper(page)
    page.get_by_label("Toutes les ventes.").check()
    expect(page.get_by_text("on peut les jeter")).to_be_visible()


@pytest.mark.parametrize("lack", ["delete window.WebAssembly", "CSS.supports = () => false"])
def test_an_older_browser_gets_the_readable_lesson_and_a_message(page, host, lack):
    page.add_init_script(lack)
    for name in ("bac-a-sable.html", "index.html"):
        page.goto(name)
        expect(page.get_by_role("alert")).to_contain_text("Safari 16.4")
        python_is(page, "failed")
    unfold_all(page)
    whole_on_paper(page)
    assert not [path for path in host.requests if ".pack" in path]


def test_printing_shows_a_figure_in_place_of_each_applet(page):
    open_ready(page)
    expect(page.locator(".applet-still:visible")).to_have_count(0)
    page.evaluate(f"void (print = () => window.loaded = {LOADED})")
    page.get_by_role("button", name="Imprimer sans les réponses").dispatch_event("click")
    page.wait_for_function("window.loaded")
    page.emulate_media(media="print")
    whole_on_paper(page)
    expect(page.locator("lesson-applet canvas:visible")).to_have_count(0)


@pytest.mark.parametrize("vendor", ["Google Inc.", "Apple Computer, Inc."])
def test_only_webkit_loads_the_figures_for_paper_before_anyone_prints(new_page, vendor):
    page = new_page(service_workers="allow")
    page.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{value: '{vendor}'}})")
    page.goto("index.html")
    page.locator(".offline-badge").wait_for(state="attached")
    eager = page.locator(".applet-still img[loading=eager]").count()
    assert eager == (page.locator(".applet-still img").count() if "Apple" in vendor else 0)


def test_a_prediction_keeps_its_answer_for_after_the_experiment(page):
    open_built(page)
    box = page.locator(".prediction").first
    seen = box.locator(".explanations p:visible")
    box.get_by_role("radio").first.check()
    expect(seen).to_have_count(0)
    box.locator("summary").click()
    expect(seen).to_have_text([re.compile("Eh non.*presque horizontale")])
    box.get_by_role("radio").first.press("ArrowDown")
    expect(seen).to_have_text([re.compile("Bien vu")])


def test_a_term_is_defined_on_hover_focus_and_tap(page, new_page):
    phone = new_page(**PHONE)
    for device, gesture in [(page, "hover"), (page, "focus"), (phone, "tap")]:
        open_built(device, "index.html")
        getattr(device.locator("a[data-term=pente]"), gesture)()
        tip = device.get_by_role("tooltip")
        expect(tip).to_contain_text("Pente (slope) Le paramètre m")
        expect(tip).to_be_in_viewport(ratio=1)
        device.keyboard.press("Escape")
        expect(tip).to_be_hidden()
        assert device.url.endswith("index.html")


@pytest.mark.first_visit
def test_nothing_shifts_as_the_page_loads(new_page):
    page = new_page(**PHONE)
    open_ready(page)
    shifts = page.evaluate(
        """() => {
            const observer = new PerformanceObserver(() => {});
            observer.observe({ type: "layout-shift", buffered: true });
            return observer.takeRecords().map((shift) => shift.value);
        }"""
    )
    assert sum(shifts) < 0.02
