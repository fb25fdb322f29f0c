import gzip
import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.student import Applet, Cell
from tests.browser.waits import hold_back, open_ready, python_is

ORACLES = Path(__file__).parents[1] / "descente/test_oracles.py"


def packs(host):
    return Counter(Path(path).name.split(".")[0] for path in host.requests if ".pack" in path)


def pythons(page):
    return sum(worker.url.startswith("data:") for worker in page.workers)


def test_the_oracle_tests_pass_under_pyodide(page):
    source = ORACLES.read_text(encoding="utf-8")
    names = re.findall(r"^def (test_\w+)", source, re.M)
    open_ready(page, "bac-a-sable.html")
    output = Cell(page).run(source + "".join(f"{name}(); print('{name}')\n" for name in names))
    assert output.split() == names != []


def shown(cell):
    return cell.output.text_content(), cell.output.locator("canvas").count()


@pytest.mark.parametrize(
    ("name", "workers"), [("index.html", 2), ("plus-loin.html", 2), ("bac-a-sable.html", 1)]
)
@pytest.mark.first_visit
def test_examples_give_their_stored_output_from_one_small_download(page, host, name, workers):
    open_ready(page, name)
    for element in page.locator("python-cell").all():
        cell = Cell(page, element.get_attribute("id"))
        stored = shown(cell)
        cell.press("Exécuter")
        cell.reaches("done")
        assert shown(cell) == stored != ("", 0)
    cell.run("import numpy\nprint(numpy.eye(2))\nprnt(1 + [2][0])", until="error")
    start = ["worker", "wasm", "stdlib", "numpy", "code", "lesson"]
    start += ["communes"] * (name == "index.html")  # The model that writes has been run too.
    assert packs(host) - Counter(["common"]) == Counter(start)
    for element in page.locator("lesson-applet:not([data-view]):not([name=apprendre])").all()[:1]:
        Applet(page, element.get_attribute("name")).handle("gauche").press("ArrowUp")
        Applet(page, element.get_attribute("name")).settle()
    assert pythons(page) == workers


@pytest.mark.first_visit
def test_the_lesson_does_not_wait_for_the_common_pack_which_comes_by_itself(page, host, problems):
    host.tamper = lambda path, body: None if "/common." in path else body
    with page.expect_response(re.compile("/common\\.")):
        open_ready(page)
    applet = Applet(page, "droite")
    applet.handle("gauche").press("ArrowUp")
    assert applet.numbers("erreur")[0] > 0
    cell = Cell(page, "essayer-un-taux")
    cell.press("Exécuter")
    cell.reaches("done")
    assert "print" in cell.run("prnt(1 + [2][0])", until="error")
    assert packs(host)["common"] == 1
    problems[:] = [problem for problem in problems if "status of 404" not in problem]


def test_a_page_without_python_loads_none(page, host):
    page.goto("credits.html", wait_until="networkidle")
    assert page.locator("html").get_attribute("data-python") is None
    assert not packs(host)


@pytest.mark.first_visit
def test_deferred_modules_arrive_on_demand(page, host):
    open_ready(page, "bac-a-sable.html")
    cell = Cell(page)
    code = "print('once')\nimport numpy as np\nint(np.random.default_rng(1).integers(100))"
    assert cell.run(code) == "once\n47\n"
    assert (packs(host)["numpy-rest"], packs(host)["stdlib-rest"]) == (1, 0)
    cell.run("from descente import lire_tableau\nlire_tableau('maisons.csv')")
    code = (
        "try:\n import fractions\nexcept:\n print('missing')\nelse:\n print('€'.encode('cp1252'))"
    )
    assert cell.run(code) == "b'\\x80'\n"
    code = (
        "import numpy.fft, numpy.polynomial, numpy.ma, decimal, sqlite3, xml.dom\nhelp(numpy.mean)"
    )
    assert packs(host)["numpy-docs"] == 0
    assert "arithmetic mean" in cell.run(code)
    open_ready(page, "bac-a-sable.html")
    assert "including both end points" in Cell(page).run("import random; random.randint.__doc__")
    assert "linear matrix equation" in Cell(page).run("import numpy; numpy.linalg.solve.__doc__")


ENCODE_ALL = """\
import zlib
text = "".join(map(chr, range(0x80, 0xD800)))
for codec in "big5 cp932 cp949 cp950 euc_jp euc_jisx0213 gb2312 gbk iso2022_kr johab".split():
    encoded = text.encode(codec, "ignore")
    print(codec, zlib.crc32(encoded), zlib.crc32(encoded.decode(codec, "ignore").encode()))
"""


@pytest.mark.first_visit
@pytest.mark.filterwarnings("ignore:the matrix subclass")
def test_what_a_start_leaves_out_works_as_on_a_computer(page, capsys):
    code = f"""{ENCODE_ALL}
import numpy as np
print(np.polyfit([0, 1, 2], [1, 3, 5], 1).round(9), np.roots([1, -3, 2]).real.round(9))
print(np.matrix([[1, 1], [1, 0]]) ** 5, np.arange(3.0).ctypes.shape[0], np.eye(2).dumps()[:1])
"""
    exec(code, {})
    open_ready(page, "bac-a-sable.html")
    assert Cell(page).run(code) == capsys.readouterr().out


@pytest.mark.first_visit
def test_a_failed_deferred_download_can_be_tried_again(page, host):
    open_ready(page, "bac-a-sable.html")
    cell, code = Cell(page), "import statistics; statistics.mean([1, 2])"
    host.tamper = lambda path, body: body[:1000]
    assert "n’a pas pu être téléchargé" in cell.run(code, until="error")
    host.tamper = lambda path, body: body
    assert cell.run(code) == "1.5\n"


@pytest.mark.first_visit
def test_progress_follows_the_bytes(page, host, site):
    release = hold_back(host, "numpy")
    page.goto("index.html")
    sizes = {
        file.name.split(".")[0]: file.stat().st_size
        for file in site.glob("assets/descente/*.pack")
        if re.match(r"(worker|wasm|stdlib|numpy|code|lesson)\.", file.name)
    }
    percent = int(100 * (sizes["worker"] + sizes["wasm"] + sizes["stdlib"]) / sum(sizes.values()))
    bar = page.locator("progress")
    expect(bar).to_have_attribute("value", str(percent))
    expect(bar).to_be_visible()
    release()
    python_is(page, "ready")
    expect(bar).to_have_attribute("value", "100")
    expect(bar).to_be_hidden()


def test_the_second_python_waits_until_the_reader_nears_a_cell(page):
    open_ready(page)
    page.wait_for_timeout(1000)
    assert pythons(page) == 1
    with page.expect_worker():
        Cell(page, "calculer-une-erreur")
    assert pythons(page) == 2


@pytest.mark.parametrize(
    ("pack", "damage", "reason"),
    [
        ("wasm", lambda body: body[: len(body) // 2], "incomplet ou abîmé"),
        ("numpy", lambda body: body[:9000] + bytes([body[9000] ^ 1]) + body[9001:], "abîmé"),
        ("worker", lambda body: b"<html>Hotel login</html>", "incomplet ou abîmé"),
        ("stdlib", lambda body: None, "erreur 404"),
    ],
)
@pytest.mark.first_visit
def test_a_failed_start_says_why_and_can_be_retried(page, host, problems, pack, damage, reason):
    host.tamper = lambda path, body: damage(body) if f"/{pack}." in path else body
    page.goto("index.html")
    python_is(page, "failed")
    expect(page.locator(".python-status")).to_contain_text(reason)
    applet = Applet(page, "droite")
    applet.drag("gauche", 0, 60)
    expect(applet.element).to_contain_text("Pas de calcul sans Python.")
    host.tamper = lambda path, body: body
    page.get_by_role("button", name="Réessayer").click()
    python_is(page, "ready")
    assert applet.numbers("erreur")[0] > 0
    assert Cell(page).run("6 * 7") == "42\n"
    assert packs(host)[pack] == 2
    problems[:] = [problem for problem in problems if "status of 404" not in problem]


@pytest.mark.first_visit
def test_webassembly_that_the_browser_refuses_fails_instead_of_hanging(page, host):
    host.tamper = lambda path, body: gzip.compress(b"\0asm?") if "/wasm." in path else body
    page.goto("bac-a-sable.html")
    python_is(page, "failed")
    expect(page.locator(".python-status")).to_contain_text("trop ancien")
    assert "Votre code est intact" in Cell(page).run("1", until="error")


@pytest.mark.first_visit
def test_a_stalled_download_fails_instead_of_hanging(page, host):
    release = hold_back(host, "wasm")
    page.clock.install()
    with page.expect_request(re.compile("/wasm\\.")):
        page.goto("bac-a-sable.html")
    python_is(page, "loading")
    page.clock.run_for(31_000)
    python_is(page, "failed")
    expect(page.get_by_role("button", name="Réessayer")).to_be_visible()
    release()
