"""The real matplotlib in the page, on its stand-ins."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.student import PHONE, Cell
from tests.browser.waits import hold_back, open_ready
from tests.standins.draw_gallery import PROGRAMS
from tests.standins.pictures import BROWSER, FAULTS, FEW, SINE, drawn, strays

PLT = "import matplotlib.pyplot as plt\n"


def sandbox(page):
    open_ready(page, "bac-a-sable.html")
    return Cell(page)


def saved(cell, kind):
    with cell.page.expect_download() as download:
        cell.press(f"Enregistrer la figure en {kind}")
    return download.value.path()


def test_the_gallery_gives_the_native_pictures(page, tmp_path):
    native, cell, counts = drawn(tmp_path / "native"), sandbox(page), {}
    for program in PROGRAMS:
        cell.run(program.read_text(encoding="utf-8"))
        expect(cell.output.locator("img")).to_have_count(1)
        expect(cell.output.locator(".stderr")).to_have_count(0)
        counts[program.stem] = strays(saved(cell, "PNG"), native[program.stem], BROWSER)
    # Agg thickens a line that goes over itself many times, and a browser does not.
    assert counts.pop("long_curve") < 10 * FEW
    assert {name: count for name, count in counts.items() if count > FEW} == {}

    for fault in FAULTS:
        cell.run(SINE.read_text(encoding="utf-8") + fault)
        assert strays(saved(cell, "PNG"), native["sine"], BROWSER) > FEW, fault


@pytest.mark.first_visit
def test_it_is_only_downloaded_by_its_import(page, host):
    cell = sandbox(page)
    cell.run("print(1)")
    assert not [path for path in host.requests if "matplotlib" in path]
    host.requests.clear()
    release = hold_back(host, "matplotlib")
    code = "import matplotlib\nmatplotlib.use('TkAgg')\nfrom pylab import *\n"
    cell.editor.fill(f"{PLT}plt.semilogy([1, 50], label='a'); plt.legend()")
    cell.press("Exécuter")
    expect(cell.element).to_contain_text("Téléchargement")
    release()
    cell.reaches("done")
    expect(cell.output.get_by_role("button", name="Agrandir")).to_be_visible()
    packs = [path.rpartition("/")[2].partition(".")[0] for path in host.requests if ".pack" in path]
    assert [name for name in packs if name != "common"] == ["matplotlib"]
    cell.run(f"{code}plot([1, 2]); show()")
    expect(cell.output.locator("img")).to_have_count(1)


def test_a_figure_on_a_phone(new_page):
    cell = sandbox(page := new_page(**PHONE))
    text = cell.run(
        f"""{PLT}plt.figure(figsize=(12, 4)); plt.title("<img src=x onerror=alert(1)> 漢")
plt.plot([1, 2], url="javascript:alert(1)", gid='"><image href="https://example.invalid/a.png"/>')
plt.savefig("a.png", dpi=50); plt.savefig("a.svg")
print(plt.imread("a.png").shape, "<svg" in open("a.svg").read())"""
    )
    assert "(200, 600, 4) True" in text
    assert text.count("manque à la police") == 1
    image = cell.output.get_by_role("img", name="<img src=x")
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 900
    assert 300 < image.bounding_box()["width"] < 375
    cell.press("Agrandir")
    assert image.bounding_box()["width"] > 900
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert saved(cell, "SVG").read_text(encoding="utf-8").startswith("<svg")
    assert Image.open(io.BytesIO(saved(cell, "PNG").read_bytes())).width > 1800

    assert "Pillow" in cell.run("from PIL import Image\nImage.open('a.jpg')", until="error")

    cell.run(f"{PLT}for k in range(1, 6):\n    plt.title(f'pas {{k}}'); plt.pause(0.05)")
    image = cell.output.locator("img")
    expect(cell.output.locator(".rank")).to_have_text("5 / 5")
    cell.output.get_by_label("Image de l’animation").fill("1")
    assert "pas 2" in image.get_attribute("alt")
    cell.press("Lire")
    expect(cell.output.locator(".rank")).to_have_text("5 / 5")

    cell.run(
        f"""{PLT}from descente import *
@experience(m=curseur(0, 5, depart=1))
def essai(m):
    plt.plot([0, m]); plt.title(f"pente {{m:g}}")"""
    )
    cell.output.locator("input[name=m]").fill("4")
    expect(cell.output.get_by_role("img", name="pente 4")).to_be_visible()
    expect(cell.output.locator("img")).to_have_count(1)


def test_bars_that_touch_make_one_solid_shape(page):
    cell = sandbox(page)
    for bars in (
        "plt.hist(range(43), bins=43)",
        "plt.barh(range(37), 1, height=1)",
        "plt.pcolor([[1] * 23] * 17)",
    ):
        cell.run(f"{PLT}{bars}; plt.axis('off')")
        for picture in saved(cell, "PNG"), io.BytesIO(cell.output.locator("img").screenshot()):
            image = Image.open(picture).convert("RGB")
            middle = image.crop([side * part // 4 for part in (1, 3) for side in image.size])
            [(_, colour)] = middle.getcolors(2**24)
            assert colour != (255, 255, 255)
