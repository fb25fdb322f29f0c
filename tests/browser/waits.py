"""Waiting for a state, never for a time, and making the page wait or hurry."""

import threading
import time

from playwright.sync_api import TimeoutError as WaitedInVain

BUILT = """[...document.querySelectorAll("lesson-applet, python-cell:not([data-still] *)")]
    .every((part) => part.querySelector(".applet, .cm-editor"))"""
# Only a test that fails waits this long, so it allows for a machine that is starved.
PATIENCE_MS = 90_000
# What a frame's callbacks change is laid out, and seen by observers, before the next frame.
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
LABEL = "descente-python:/depot/"
# So that a profile that serves once does not spend seconds on a snapshot.
SHORT_OF_SPACE = """void (navigator.storage &&
    (navigator.storage.estimate = async () => ({ quota: 2e8, usage: 0 })))"""
# Deadlines count the ticks of an interval. These come `haste` times sooner. A test raises it only
# once all that must arrive is there, since it shortens every deadline.
HURRIED = """void ((wait) => {
    window.haste = 1;
    const hurried = (tick) => () => [...Array(haste)].forEach(() => tick());
    window.setInterval = (tick, ms) => wait(ms === 1000 ? hurried(tick) : tick, ms);
})(setInterval.bind(window))"""


def patient(context):
    context.set_default_timeout(PATIENCE_MS)
    return context


def until(page, is_true):
    """For what `expect` cannot see."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not is_true():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def shows(page, selector, text):
    """Looks at every frame. `expect` looks less often, and can miss a text that does not stay."""
    found = """([selector, text]) =>
        document.querySelector(selector)?.textContent.replace(/\\s+/g, " ").includes(text)"""
    try:
        page.wait_for_function(found, arg=[selector, " ".join(text.split())])
    except WaitedInVain as error:
        error.add_note(f"{text!r} is not in {page.locator(selector).all_text_contents()}")
        raise


def page_says(page, name, state):
    """Not with `expect`, which describes its whole element anew at each attempt that fails."""
    # A bare expression is evaluated anew at each attempt, which a security policy may forbid.
    page.wait_for_function(f"() => document.documentElement.dataset.{name} === '{state}'")


def python_is(page, state):
    page_says(page, "python", state)


def has_prepared(page):
    """Waits until Python's snapshot is kept, and returns its label."""
    return page.wait_for_function("label => localStorage.getItem(label)", arg=LABEL).json_value()


def open_ready(page, name="index.html"):
    page.goto(name)
    python_is(page, "ready")


def open_built(page, name="index.html"):
    """Until then the page may move under a click."""
    page.goto(name)
    page.wait_for_function(BUILT)


def follow_link(page, address):
    """Waits until its applet has taken the state that it holds."""
    note = "addEventListener('reset', () => { window.followed = location.hash }, true)"
    page.add_init_script(note)
    page.evaluate(note)
    open_ready(page, address)
    page.wait_for_function("window.followed === location.hash")


def hold_back(host, pack, suffix=""):
    """Delays a pack until the returned function is called."""
    released = threading.Event()

    def tamper(path, body):
        if f"/{pack}." in path and path.endswith(suffix):
            released.wait(PATIENCE_MS / 1000)
        return body

    host.tamper = tamper
    return released.set
