import contextlib
import json
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.student import PHONE
from tests.browser.waits import LABEL, PATIENCE_MS, SHORT_OF_SPACE, has_prepared, patient
from tools import browser as browsers
from tools.host import Host

expect.set_options(timeout=PATIENCE_MS)
DESKTOP = {"viewport": {"width": 1280, "height": 1000}}


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    # Optimising each short-lived Python would take as much processor time as running it.
    return browsers.launch(playwright, "--js-flags=--wasm-tiering-budget=2000000000")


@pytest.fixture(scope="session")
def lasting_host(site):
    with Host(site).running() as server:
        yield server


@pytest.fixture
def host(request, site, lasting_host):
    """Mark `first_visit` a test that alters the host, or counts a first start's downloads."""
    if request.node.get_closest_marker("first_visit"):
        with Host(site).running() as server:
            yield server
    else:
        lasting_host.requests.clear()
        yield lasting_host


@pytest.fixture(scope="session")
def open_context(browser, lasting_host):
    """Opening Python is most of a test, so a profile that holds its snapshot is used again."""
    idle = defaultdict(list)

    def fresh(host, options):
        # Only the tests of the offline mode want 12 MB copied in the background.
        defaults = {"base_url": host.url, "service_workers": "block"}
        return patient(browser.new_context(**defaults | options))

    def forget(context):
        """All but the snapshot. With an empty HTTP cache, the host sees all that pages ask for."""
        for page in context.pages:
            page.close()
        context.clear_permissions()
        with context.new_page() as page:
            # Nothing removes it, so every later test would have its timers and its frames.
            assert not page.evaluate("'__pwClock' in window"), "page.clock needs `first_visit`"
            session = context.new_cdp_session(page)
            erased = {"origin": lasting_host.origin, "storageTypes": "local_storage,indexeddb"}
            session.send("Storage.clearDataForOrigin", erased)
            session.send("Network.clearBrowserCache")

    def prepared(options):
        context, before = fresh(lasting_host, options), len(lasting_host.requests)
        with context.new_page() as page:
            page.goto("bac-a-sable.html")
            label = json.dumps([LABEL, has_prepared(page)])
        context.add_init_script(f"location.host && localStorage.setItem(...{label})")
        del lasting_host.requests[before:]
        forget(context)
        return context

    @contextlib.contextmanager
    def open_context(host, options, snapshot):
        if host is not lasting_host or options not in (DESKTOP, PHONE):
            with fresh(host, options) as context:
                if not snapshot:
                    context.add_init_script(SHORT_OF_SPACE)
                yield context
            return
        spare = idle[str(options)]
        context = spare.pop() if spare else prepared(options)
        yield context
        forget(context)
        spare.append(context)

    return open_context


@pytest.fixture
def problems():
    """Console errors and foreign requests. A test that provokes one must take it out."""
    seen = []
    yield seen
    assert seen == []


@pytest.fixture
def new_page(open_context, host, problems):
    def on_request(request):
        if not request.url.startswith((f"{host.origin}/", "data:", "file:", "blob:")):
            problems.append(f"request to {request.url}")

    listeners = {
        "console": lambda note: note.type == "error" and problems.append(note.text),
        "weberror": lambda error: problems.append(str(error.error)),
        "request": on_request,
    }

    def new_page(snapshot=False, **options):
        context = stack.enter_context(open_context(host, options or DESKTOP, snapshot))
        for event, listener in listeners.items():
            context.on(event, listener)
            stack.callback(context.remove_listener, event, listener)
        return context.new_page()

    with contextlib.ExitStack() as stack:
        yield new_page


@pytest.fixture
def page(new_page):
    return new_page()
