"""Later starts resume a snapshot: the same Python, and never a reason to fail."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import Cell
from tests.browser.waits import LABEL, has_prepared, open_ready, page_says

SANDBOX = "bac-a-sable.html"
CACHE = "descente:/depot/:python"
BUCKET = "navigator.storageBuckets.open('python-depot-')"
HAS_CACHE = f"{BUCKET}.then(({{ caches }}) => caches.has('{CACHE}'))"
NUMERICS = """\
import numpy as np, numpy.random, numpy.fft, ctypes
a = np.random.default_rng(1).normal(size=(40, 40))
double = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda n: 2 * n)
np.linalg.eigvalsh(a @ a.T)[-1], np.fft.fft2(a)[3, 4], np.sort(a, None)[7], double(21)"""
DRAW = "import random; random.random()"
FULL_UNTIL_THE_SNAPSHOT_GOES = """() => {
    const [{ setItem }, { delete: erase }] = [Storage.prototype, CacheStorage.prototype];
    Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") };
    CacheStorage.prototype.delete = function (name) {
        Storage.prototype.setItem = setItem;
        return erase.call(this, name);
    };
}"""
pytestmark = pytest.mark.first_visit


@pytest.fixture
def page(new_page):
    return new_page(snapshot=True)


def resumed(page):
    open_ready(page, SANDBOX)
    return not page.evaluate("performance.getEntries().some(({ name }) => /wasm/.test(name))")


def test_a_resumed_python_computes_alike_draws_anew_and_holds_nothing_of_a_run(page):
    assert not resumed(page)
    first = Cell(page).run(f"import csv; csv.secret = 1\n{NUMERICS}")
    has_prepared(page)
    draws = set()
    for _ in range(2):
        assert resumed(page)
        cell = Cell(page)
        draws.add(cell.run(DRAW))
        assert cell.run("import csv; hasattr(csv, 'secret')") == "False\n"
    assert len(draws) == 2
    assert cell.run(NUMERICS) == first


def test_a_lost_damaged_or_outdated_snapshot_is_replaced(page):
    resumed(page)
    overwrite = f"""async ([part, text]) => {{
        const cache = await (await {BUCKET}).caches.open("{CACHE}");
        const key = (await cache.keys()).find(({{ url }}) => url.includes(`/${{part}}?`));
        await (text ? cache.put(key, new Response(text)) : cache.delete(key));
    }}"""
    for harm, argument in [
        ("name => navigator.storageBuckets.delete(name)", "python-depot-"),
        (overwrite, ["worker", " " * 8]),
        (overwrite, ["layout", " " * 8]),
        (overwrite, ["heap", None]),
        ("label => localStorage.setItem(label, 'an older version')", LABEL),
    ]:
        has_prepared(page)
        page.evaluate(harm, argument)
        assert not resumed(page)
        assert Cell(page).run("6 * 7") == "42\n"
    page.wait_for_function(f"localStorage.getItem('{LABEL}')?.includes('wasm')")
    assert resumed(page)


def test_the_snapshot_is_kept_apart_from_the_work_and_gives_way_to_it(page):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    resumed(page)
    has_prepared(page)
    assert page.evaluate(HAS_CACHE)
    assert CACHE not in page.evaluate("caches.keys()")
    page.evaluate(FULL_UNTIL_THE_SNAPSHOT_GOES)
    Cell(page).editor.fill("précieux = 1")
    page.wait_for_function("Object.values(localStorage).join().includes('précieux')")
    expect(page.locator(".notice")).to_have_count(0)
    assert not page.evaluate(HAS_CACHE)
    assert page.evaluate("asked")


@pytest.mark.parametrize(
    "obstacle", ["no bucket", "little space", "a quota that the estimate hides"]
)
def test_no_snapshot_is_kept_where_it_could_cost_work(new_page, host, obstacle):
    page = new_page(snapshot=obstacle != "little space", service_workers="allow")
    if obstacle == "no bucket":
        page.add_init_script("delete Navigator.prototype.storageBuckets")
    elif obstacle != "little space":
        page.add_init_script("navigator.storage.estimate = async () => ({ quota: 1e10, usage: 0 })")
        quota = {"origin": host.origin, "quotaSize": 30e6}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    resumed(page)
    page_says(page, "offline", "ready")
    assert CACHE not in page.evaluate("caches.keys()")
    assert obstacle == "no bucket" or not page.evaluate(HAS_CACHE)


# As the full Chromium does while it checks a page's first use of a cache.
FORGETS_A_COLLECTED_CACHE = """{
    const { match } = CacheStorage.prototype;
    const later = async (storage, args) => {
        await collectGarbage();
        return storage.deref() ? match.apply(storage.deref(), args) : new Promise(() => {});
    };
    CacheStorage.prototype.match = function (...args) { return later(new WeakRef(this), args) };
}"""


def test_a_garbage_collection_does_not_cut_the_reading_of_the_snapshot(page):
    resumed(page)
    has_prepared(page)
    page.expose_function("collectGarbage", page.request_gc)
    page.add_init_script(FORGETS_A_COLLECTED_CACHE)
    assert resumed(page)


@pytest.mark.parametrize("call", ["CacheStorage.prototype.match", "navigator.storageBuckets.open"])
def test_a_snapshot_that_is_late_loses_to_an_ordinary_start(page, call):
    resumed(page)
    has_prepared(page)
    page.add_init_script(f"{call} = () => new Promise(() => {{}})")
    assert not resumed(page)
    assert Cell(page).run("6 * 7") == "42\n"
