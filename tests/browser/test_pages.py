import pytest
from playwright.sync_api import expect

from descente_site.toolchain import NODE_MODULES
from tests.browser.student import PHONE, Applet, open_ready

PAGES = ["index.html", "bac-a-sable.html", "credits.html"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_our_content(new_page, scheme):
    page = new_page(color_scheme=scheme)
    for name in PAGES:
        page.goto(name)
        page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
        violations = page.evaluate("axe.run('.md-content, .python-status')")["violations"]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations] == []


def test_nothing_overflows_a_small_phone(new_page):
    page = new_page(**PHONE | {"viewport": {"width": 320, "height": 600}})
    for name in PAGES:
        page.goto(name)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        for button in page.locator(".md-content button").all():
            box = button.bounding_box()
            assert box["height"] >= 44
            assert box["x"] + box["width"] <= 320


def test_canvases_have_one_pixel_per_device_pixel_at_any_size(new_page):
    page = new_page(**PHONE)
    page.goto("index.html")
    for width in (375, 700):
        page.set_viewport_size({"width": width, "height": 700})
        page.wait_for_function(
            """[...document.querySelectorAll("canvas")].every(({ width, parentElement }) =>
                Math.abs(width - 3 * parentElement.getBoundingClientRect().width) < 1)"""
        )
        assert page.locator("canvas").first.evaluate("canvas => canvas.width") > 2.5 * width


def test_canvases_follow_the_theme(page):
    open_ready(page)
    canvas = Applet(page, "droite").element.locator("canvas")
    red_of_background = "canvas => canvas.getContext('2d').getImageData(45, 8, 1, 1).data[0]"
    assert canvas.evaluate(red_of_background) > 200
    page.get_by_title("Passer au thème sombre").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert canvas.evaluate(red_of_background) < 60


def test_without_javascript_the_text_and_the_code_remain(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    expect(page.locator("python-cell pre")).to_contain_text("descendre(x, prix")
    assert "{{" not in page.locator("article").inner_text()
