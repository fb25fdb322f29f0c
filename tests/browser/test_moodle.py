"""The Moodle activity, from the teacher's button to the marks, through each of Moodle's traps."""

import contextlib
import random
import re
import zipfile
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.errands import create_activity
from tests.browser.moodle import SCORE, WORK, Moodle
from tests.browser.student import Cell
from tests.browser.waits import BUILT, SHORT_OF_SPACE, patient, python_is, until

SAVED = "Enregistré dans Moodle"


@pytest.fixture(scope="module")
def package(browser, lasting_host, tmp_path_factory):
    with patient(browser.new_context(service_workers="block")) as context:
        page = context.new_page()
        page.goto(f"{lasting_host.url}enseigner.html")
        return create_activity(page, tmp_path_factory.mktemp("moodle"))


@pytest.fixture
def moodle(package):
    with Moodle().running() as server:
        server.upload(package)
        yield server
    assert server.missing == []
    # Not even for a moment. The thousandth is what makes the player send a lost score again.
    for scores in server.scores.values():
        assert [round(score, 2) for score in scores] == sorted(round(s, 2) for s in scores)


@pytest.fixture
def device(browser, problems):
    def device(width=714):
        size = {"width": width, "height": 666}
        context = stack.enter_context(patient(browser.new_context(viewport=size)))
        context.add_init_script(SHORT_OF_SPACE)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        return context

    with contextlib.ExitStack() as stack:
        yield device


class Visit:
    def __init__(self, moodle, context, user, activity="7"):
        self.track = moodle.tracks[activity, user]
        context.add_cookies([{"name": "user", "value": user, "url": moodle.origin}])
        self.tab = context.new_page()
        self.tab.goto(f"{moodle.origin}/mod/scorm/player.php?a={activity}")
        self.find_frames()

    def find_frames(self):
        self.tab.frame_locator("iframe").frame_locator("iframe").locator("article").wait_for()
        _, self.launch, self.page = self.tab.frames

    def says(self, state, mark=None):
        if mark is not None:
            expect(self.launch.locator("summary b")).to_have_text(f"Note : {mark} / 100")
        expect(self.launch.locator(".state")).to_contain_text(state)
        expect(self.launch.locator(".notice")).to_have_count(0)
        assert self.tab.evaluate("faults") == []

    def exercise(self, rank):
        self.page.wait_for_function(BUILT)
        return Cell(self.page, self.page.locator(".help").nth(rank).evaluate(CELL_ID))

    def solve(self, rank, note=""):
        cell = self.exercise(rank)
        cell.check(cell.element.locator(".help > :last-child pre").text_content() + note, "passed")

    def comes_back(self):
        self.launch.evaluate("dispatchEvent(new Event('online'))")


CELL_ID = "help => help.closest('python-cell').id"


def test_the_package_is_whole_and_has_no_dead_link(package):
    with zipfile.ZipFile(package) as archive:
        assert archive.testzip() is None
        names = set(archive.namelist())
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        pages = {name: archive.read(name).decode() for name in names if name.endswith(".html")}
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    listed = {unquote(file.get("href")) for file in manifest.iterfind(".//{*}file")}
    assert listed == names - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") in names
    assert "sw.js" not in names
    for name, html in pages.items():
        assert '"delivery":"offline"' not in html
        markup = re.sub(r"(?s)(<script[^>]*>).*?</script>", r"\1", html)
        for address in re.findall(r'<\w+ [^<>]*?\b(?:href|src)="([^"]*)"', markup):
            target = urlsplit(urljoin(name, address))
            assert target.scheme or unquote(target.path) in names, (name, address)


def test_work_and_marks_belong_to_the_account(moodle, device, package):
    shared = device()
    zoe = Visit(moodle, shared, "zoe")
    python_is(zoe.page, "ready")
    zoe.solve(0, "# de Zoé 😀")
    zoe.says(SAVED, 10)
    assert moodle.content_bytes < 6.5e6
    assert (zoe.track[SCORE], zoe.track["cmi.core.lesson_status"]) == ("10", "incomplete")
    assert re.fullmatch(r"1\._\w+.*", zoe.track["cmi.interactions.0.id"])
    assert zoe.track["cmi.interactions.0.result"] == "correct"
    assert re.fullmatch(r"1.*Réussi.*Zoé 😀", zoe.track["cmi.interactions.0.student_response"])

    # A solution costs its point only before the pass, and only after a warning.
    zoe.exercise(0).element.get_by_text("Solution commentée").click()
    expect(zoe.page.locator(".help > [open]")).to_have_count(1)
    second = zoe.exercise(1)
    for hint in second.element.locator(".hint summary").all():
        hint.click()
    for choice, opened in ("Chercher encore", 0), ("Ouvrir la solution", 1):
        second.element.get_by_text("Solution commentée").click()
        second.press(choice)
        expect(second.element.locator(".help > [open]:last-child")).to_have_count(opened)
    zoe.solve(1)
    zoe.launch.get_by_text("Ce qui compte").click()
    verdicts = ["1 point", "solution ouverte", *["à faire"] * 8]
    expect(zoe.launch.locator("li")).to_contain_text(verdicts)
    expect(zoe.page.get_by_role("button", name=re.compile("Remettre|corrigé"))).to_have_count(0)

    # Another page, and the player's frame loaded again, with no second initialisation.
    zoe.page.goto(urljoin(zoe.page.url, "index.html"))
    choice = zoe.page.locator(".prediction .answers label").first
    choice.click()
    words = choice.inner_text().strip()[:12]
    until(zoe.tab, lambda: any(words in v for k, v in zoe.track.copy().items() if "response" in k))
    zoe.says(SAVED, 10)
    assert "Solution ouverte" in zoe.track["cmi.interactions.1.student_response"]
    python_is(zoe.page, "ready")
    zoe.launch.goto(zoe.launch.url)
    zoe.find_frames()
    zoe.says(SAVED, 10)
    address = zoe.page.url
    zoe.tab.close()

    # The next student on this computer, a page in its own tab, and Zoé's other activity.
    before = moodle.content_bytes
    leo = Visit(moodle, shared, "leo")
    leo.says(SAVED, 0)
    python_is(leo.page, "ready")
    assert "Zoé" not in leo.exercise(0).code()
    assert moodle.content_bytes == before
    expect(leo.page.locator(".work-found, saved-work .found p")).to_have_count(0)
    assert leo.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    leo.tab.goto(address)
    expect(leo.tab.locator(".notice")).to_contain_text("ni gardé ni noté")
    assert "Zoé" not in Cell(leo.tab).code()
    Cell(leo.tab).editor.fill("# sans compte")
    assert "sans compte" not in leo.tab.evaluate("JSON.stringify(localStorage)")
    expect(leo.tab.get_by_text("Solution commentée")).to_have_count(0)
    leo.tab.close()
    elsewhere = Visit(moodle, shared, "zoe", activity="8")
    elsewhere.says(SAVED, 0)
    elsewhere.tab.close()

    # A new package, on a phone. Then a new attempt, which starts with nothing.
    moodle.upload(package)
    phone = Visit(moodle, device(352), "zoe")
    phone.says(SAVED, 10)
    assert "# de Zoé 😀" in phone.exercise(0).code()
    for frame in (phone.launch, phone.page):
        assert frame.evaluate("document.documentElement.scrollWidth") == 352
    phone.tab.close()
    moodle.attempt += 1
    zoe.track.clear()
    Visit(moodle, shared, "zoe").says(SAVED, 10)
    assert zoe.track[SCORE] == "10"


def test_no_mark_is_lost_or_lowered(moodle, device):
    school, home = device(), device()
    stale = Visit(moodle, home, "zoe")
    stale.says(SAVED, 0)
    zoe = Visit(moodle, school, "zoe")
    zoe.says(SAVED, 0)

    # The player says "true", and nothing arrives.
    moodle.drops_commits = True
    zoe.solve(0)
    zoe.says("n’a pas reçu", 10)
    assert zoe.track[SCORE] == "0"
    # Typing puts off the next try, and must not take the warning away.
    zoe.exercise(0).editor.press("End")
    with zoe.tab.expect_response(re.compile("player.php")):
        zoe.comes_back()
    zoe.tab.wait_for_timeout(300)
    assert "n’a pas reçu" in zoe.launch.locator(".state").inner_text()
    zoe.exercise(0).editor.blur()
    moodle.drops_commits = False
    zoe.comes_back()
    zoe.says(SAVED, 10)
    assert (zoe.track[SCORE], zoe.track["cmi.interactions.0.result"]) == ("10", "correct")

    # The login expires, and then someone else logs in, while this tab stays open.
    Visit(moodle, school, "leo").tab.close()
    school.clear_cookies()
    zoe.solve(1)
    zoe.says("Reconnectez-vous", 20)
    moodle.tracks["7", "leo"][SCORE] = "90"
    school.add_cookies([{"name": "user", "value": "leo", "url": moodle.origin}])
    with zoe.tab.expect_response(re.compile("player.php")):
        zoe.comes_back()
    zoe.tab.wait_for_timeout(300)
    zoe.says("Reconnectez-vous", 20)
    zoe.tab.close()
    zoe = Visit(moodle, school, "zoe")
    zoe.says(SAVED, 20)

    # The other device has been open all along, and its player knows none of this.
    stale.solve(2)
    stale.says(SAVED, 30)
    assert zoe.track[SCORE] == "30"

    # Code typed just before leaving, on top of what this device had sent itself.
    text = zoe.track[WORK]
    stale.exercise(2).editor.fill("# au dernier moment")
    stale.tab.goto("about:blank")
    until(zoe.tab, lambda: zoe.track[WORK] != text)
    zoe.exercise(0).editor.fill("# pas encore envoyé")
    zoe.comes_back()
    zoe.says(SAVED, 30)
    expect(zoe.exercise(2).editor).to_have_text("# au dernier moment")
    assert zoe.exercise(0).code() == "# pas encore envoyé"

    # A commit would block the page under the student's fingers.
    editor, text = zoe.exercise(0).editor, zoe.track[WORK]
    editor.press("!")
    with zoe.tab.expect_response(re.compile("player.php")):
        zoe.comes_back()
    zoe.tab.wait_for_timeout(300)
    assert zoe.track[WORK] == text
    editor.blur()
    zoe.comes_back()
    zoe.says(SAVED, 30)
    assert zoe.track[WORK] != text


def test_results_come_first_when_room_is_short_here_or_in_moodle(moodle, device):
    moodle.room = 4096
    full = device()
    full.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full'); }")
    zoe = Visit(moodle, full, "zoe")
    zoe.solve(0, f"# {random.Random(1).randbytes(4000).hex()}")
    zoe.solve(1, "# court")
    zoe.says("Du travail reste ici", 20)
    expect(zoe.launch.locator(".left")).to_contain_text(re.compile(r"appareil.:.1\. [^;]*$"))
    other = Visit(moodle, device(), "zoe")
    other.says(SAVED, 20)
    assert "# court" in other.exercise(1).code()
    assert "..." in other.exercise(0).code()
    assert "return" in zoe.track["cmi.interactions.0.student_response"]
