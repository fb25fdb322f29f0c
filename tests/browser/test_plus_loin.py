import numpy as np
import pytest

from lecon.scenes import manchots
from tests.browser.student import Applet
from tests.browser.waits import open_built, open_ready
from tests.lecon.test_experiments import numbers, shipped


def test_the_three_applets_give_native_pythons_numbers(page, host):
    open_ready(page, "plus-loin.html")
    applet = Applet(page, "colonnes")
    applet.element.get_by_label("Places de garage").check()
    applet.element.get_by_label("Foyers").press("Space")
    expected = numbers(shipped("colonnes"), colonnes=["Superficie", "Places de garage", "Foyers"])
    assert applet.numbers("parametres", "ecart") == pytest.approx([4, expected["ecart"]])

    applet = Applet(page, "reseau")
    applet.element.get_by_label("Une bosse").check()
    applet.type("pas-nombre", "1203")
    assert applet.numbers("erreur") == pytest.approx(
        [numbers(shipped("reseau"), forme="Une bosse", pas=1203)["erreur"]], rel=1e-4
    )
    applet.press("Lancer")
    applet.says("suit les points")

    applet = Applet(page, "manchots")
    for gesture in (
        lambda: applet.drag("gauche", 0, 60),
        lambda: applet.handle("Manchot inconnu").press("PageUp"),
        lambda: applet.type("pas", "1000"),
    ):
        before = applet.state()
        gesture()
        state = applet.state()
        frame = manchots.frame(**state | {"bird": np.array(state["bird"])})
        assert state != before
        assert applet.numbers(*frame["numbers"]) == pytest.approx(list(frame["numbers"].values()))
    assert not [path for path in host.requests if "-rest" in path]


# The latest row of labels under each canvas, as their left and right ends.
NOTE_LABELS = """{
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
        const half = this.measureText(text).width / 2, { row = [] } = this.canvas;
        if (this.textAlign === "center" && /^[−\\d]/.test(text)) {
            this.canvas.row = [...row.filter(([left]) => left < x - half), [x - half, x + half]];
        }
        return fillText.call(this, text, x, y, ...rest);
    };
}"""


def test_wide_labels_get_fewer_ticks(new_page):
    page = new_page(viewport={"width": 1280, "height": 900})
    page.add_init_script(NOTE_LABELS)
    open_built(page, "mieux-descendre.html")
    applet = Applet(page, "elan")
    applet.pictures()
    ends = np.array(applet.element.locator("canvas").first.evaluate("canvas => canvas.row"))
    assert len(ends) >= 3
    assert (ends[1:, 0] - ends[:-1, 1]).min() > 12
