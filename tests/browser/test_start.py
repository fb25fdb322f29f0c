"""Python starts, or the page says why."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import PHONE, Cell
from tests.browser.waits import HURRIED, hold_back, open_ready, python_is

SANDBOX = "bac-a-sable.html"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari"
PACKS = ["worker", "wasm", "stdlib", "numpy", "code", "lesson"]
# Where CPython keeps the address of its wasm-gc trampoline, or 0 if it has none.
TRAMPOLINE = """\
import ctypes
offset = ctypes.c_int.in_dll(ctypes.pythonapi, "_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET").value
runtime = ctypes.addressof(ctypes.c_int.in_dll(ctypes.pythonapi, "_PyRuntime"))
bool(ctypes.c_int.from_address(runtime + offset).value)"""


def test_an_ipad_does_without_the_trampoline_that_crashes_it(page, new_page):
    open_ready(page, SANDBOX)
    assert Cell(page).run(TRAMPOLINE) == "True\n"
    ipad = new_page(**PHONE, user_agent=IPAD)
    ipad.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    open_ready(ipad, SANDBOX)
    cell = Cell(ipad)
    assert cell.run(TRAMPOLINE) == "False\n"
    cell.run("import numpy as np\nprint(np.mean([2, int(input())]))", until="running")
    cell.output.get_by_role("textbox").fill("4")
    ipad.keyboard.press("Enter")
    expect(cell.output).to_contain_text("3.0")


@pytest.mark.first_visit
def test_a_security_policy_that_forbids_python_is_named(page, host, problems):
    host.cache_control = "no-store"
    for policy in ("worker-src 'self'", "script-src 'self' 'unsafe-inline' data:"):
        host.extra_headers = {"Content-Security-Policy": policy}
        page.goto(SANDBOX)
        python_is(page, "failed")
        expect(page.locator(".python-status")).to_contain_text("réglage de sécurité")
    problems[:] = [problem for problem in problems if "Content Security Policy" not in problem]


@pytest.mark.first_visit
def test_the_editors_retry_goes_around_a_bad_cached_reply(page, host):
    host.tamper = lambda path, body: b"// Hotel login" if "/editor." in path else body
    page.goto(SANDBOX)
    retry = page.locator("python-cell").get_by_role("button", name="Réessayer").first
    expect(retry).to_be_visible()
    host.tamper = lambda path, body: body
    retry.click()
    expect(Cell(page).editor).to_contain_text("import")


@pytest.mark.first_visit
def test_a_worker_that_never_answers_is_given_up_and_can_be_tried_again(page):
    mute = "window.post = Worker.prototype.postMessage; Worker.prototype.postMessage = () => {}"
    page.add_init_script(f"{mute}; {HURRIED}")
    page.goto(SANDBOX)
    expect(page.get_by_label("Programme", exact=True)).to_be_visible()
    page.evaluate(f"Promise.all({PACKS}.map(descenteStart.packBytes)).then(() => haste = 90)")
    python_is(page, "failed")
    expect(page.locator(".python-status")).to_contain_text("cessé de répondre")
    page.evaluate("Worker.prototype.postMessage = post; haste = 1")
    page.locator(".python-status").get_by_role("button", name="Réessayer").click()
    assert Cell(page).run("6 * 7") == "42\n"


def test_a_database_that_never_answers_holds_no_run_back(page):
    page.add_init_script("IDBFactory.prototype.open = () => ({})")
    open_ready(page, SANDBOX)
    assert Cell(page).run("6 * 7") == "42\n"


@pytest.mark.first_visit
@pytest.mark.parametrize("fault", ["cut", "missing", "stalled"])
def test_a_page_whose_script_does_not_arrive_says_so(page, host, problems, fault):
    def harmed(path, body):
        if not ("/page." in path and path.endswith(".js")):
            return body
        return body[: len(body) // 2] if fault == "cut" else None

    host.tamper = harmed
    if fault == "stalled":
        release = hold_back(host, "page", ".js")
        page.add_init_script(HURRIED)
    page.goto("index.html", wait_until="commit")
    if fault == "stalled":
        page.evaluate("haste = 45")
    notice = page.locator(".notice")
    expect(notice).to_contain_text("vos réponses ne sont pas enregistrées")
    expect(page.locator(".applet-still").first).to_be_visible()
    python_is(page, "failed")
    problems.clear()
    if fault == "stalled":
        page.evaluate("haste = 1")
        release()
    else:
        host.tamper = lambda path, body: body
        notice.get_by_role("button", name="Réessayer").click()
    expect(page.locator(".applet").first).to_be_visible()
    expect(notice).to_have_count(0)
