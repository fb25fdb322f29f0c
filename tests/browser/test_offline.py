"""One visit is enough; updates never mix; copies keep apart."""

import re
import shutil
from collections import Counter

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

from descente_site.toolchain import ROOT
from tests.browser.errands import use_the_rest
from tests.browser.student import Applet, Cell
from tests.browser.waits import open_ready, page_says, python_is

SANDBOX = "bac-a-sable.html"
pytestmark = pytest.mark.first_visit


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow", viewport={"width": 1280, "height": 1000})


def kept(page):
    page_says(page, "offline", "ready")
    expect(page.get_by_text("Disponible hors ligne")).to_be_visible()


def test_after_one_visit_everything_works_with_the_server_gone(page, host, site):
    open_ready(page, SANDBOX)
    kept(page)
    assert [path for path, count in Counter(host.requests).items() if count > 1] == []
    assert not [path for path in host.requests if re.search(r"(^|/)_|\.zip|\.pack\.js", path)]
    assert (site / ".nojekyll").exists()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.unplug()
    assert Cell(page).run("import statistics; statistics.mean([1, 2])") == "1.5\n"
    use_the_rest(page, host.url, site)
    page.goto("./")
    kept(page)


def test_a_reader_who_saves_data_is_asked_first(page, host):
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    page.goto("credits.html")
    accept = page.get_by_role("button", name="Garder hors ligne")
    expect(accept).to_be_visible()
    assert "sw.js" not in host.requests
    accept.click()
    kept(page)


def test_the_manifest_makes_the_site_installable(page):
    open_ready(page, SANDBOX)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == (
        [],
        page.url.removesuffix(SANDBOX),
    )


def test_an_update_is_offered_never_mixes_and_keeps_work(page, host, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    for name in ("bac-a-sable.md", "credits.md"):
        with (tmp_path / "docs" / name).open("a", encoding="utf-8") as file:
            file.write("\nDeuxième édition.\n")
    folders = {"docs_dir": str(tmp_path / "docs"), "site_dir": str(tmp_path / "site")}
    build(load_config(str(ROOT / "mkdocs.yml"), **folders))
    open_ready(page, SANDBOX)
    kept(page)
    Cell(page).editor.fill("gardé = 1")

    host.folder, host.requests = tmp_path / "site", []
    other = page.context.new_page()
    open_ready(other, "exercices.html")
    expect(page.get_by_role("button", name="Mettre à jour")).to_be_visible()
    other.goto("credits.html")
    expect(other.locator("article")).not_to_contain_text("Deuxième édition")
    page.get_by_role("button", name="Mettre à jour").click()
    expect(page.locator("article")).to_contain_text("Deuxième édition")
    expect(Cell(page).editor).to_have_text("gardé = 1")
    other.reload()
    expect(other.locator("article")).to_contain_text("Deuxième édition")
    assert set(host.requests) == {"sw.js", SANDBOX, "credits.html", "search/passages.json"}


def test_two_copies_on_one_origin_keep_their_own_caches(page, host):
    copies = [f"{host.url}{SANDBOX}", f"{host.origin}/autre/{SANDBOX}"]
    for url in copies:
        open_ready(page, url)
        kept(page)
    host.unplug()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for url in copies:
        open_ready(page, url)
        kept(page)


def test_an_erased_or_damaged_copy_is_not_called_available(page, host):
    open_ready(page, SANDBOX)
    kept(page)
    page.evaluate("caches.delete('descente:/depot/')")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.tamper = lambda path, body: body[:-500] if path == "credits.html" else body
    page.reload()
    page_says(page, "offline", "partial")
    expect(page.get_by_text("Copie hors ligne incomplète")).to_be_visible()
    expect(page.get_by_text("Disponible hors ligne")).to_have_count(0)
    host.tamper = lambda path, body: body
    page.reload()
    kept(page)


def test_a_page_without_python_keeps_the_site_from_a_host_that_redirects_and_injects(page, host):
    host.hides_extensions, host.cache_control = True, "no-store"
    host.tamper = lambda path, body: body + b"!" if "/editor." in path else body
    page.goto("credits.html")
    page_says(page, "offline", "partial")
    host.tamper = lambda path, body: body + b"<script></script>" * (b"<!doctype" in body[:20])
    page.reload()
    kept(page)
    assert page.locator("body > script").last.text_content() == ""
    assert not [worker for worker in page.workers if worker.url.startswith("data:")]
    assert page.locator("html").get_attribute("data-python") is None
    # What the repair stores must be as usable as what the installation did.
    page.evaluate("caches.delete('descente:/depot/')")
    page.reload()
    kept(page)
    host.unplug()
    open_ready(page, SANDBOX)
    page.goto("glossaire")
    expect(page.locator("article h1")).to_contain_text("Glossaire")


def test_the_archive_works_from_a_folder(new_page, host, site, tmp_path):
    page = new_page(snapshot=True)
    archive, folder = site / "descente-hors-ligne.zip", tmp_path / "Mes cours d’été #1"
    assert archive.stat().st_size <= 20e6
    shutil.unpack_archive(archive, folder)
    root = f"{(folder / archive.stem).as_uri()}/"
    use_the_rest(page, root, site)
    open_ready(page, root + SANDBOX)
    cell = Cell(page)
    assert cell.run("import fractions") == ""
    page.wait_for_function("Object.keys(localStorage).some((key) => /-python:/.test(key))")
    next(folder.rglob("wasm.*")).unlink()
    open_ready(page, root + SANDBOX)
    expect(cell.editor).to_have_text("import fractions")
    assert host.requests == []


def test_the_archive_reads_no_storage_before_its_style_sheets(page, site, tmp_path):
    """Chromium may give such a page an empty storage, which hides the student's work."""
    shutil.unpack_archive(site / "descente-hors-ligne.zip", tmp_path)
    page.add_init_script("""{
      const storage = Object.getOwnPropertyDescriptor(window, "localStorage").get;
      Object.defineProperty(window, "localStorage", {get() {
        window.sheetsAtFirstRead ??= document.styleSheets.length;
        return storage.call(window);
      }});
    }""")
    page.goto(next(tmp_path.rglob(SANDBOX)).as_uri())
    python_is(page, "ready")
    assert page.evaluate("sheetsAtFirstRead") > 0


def test_a_half_unzipped_archive_says_so(page, site, tmp_path, problems):
    shutil.unpack_archive(site / "descente-hors-ligne.zip", tmp_path)
    next(tmp_path.rglob("wasm.*")).unlink()
    page.goto(next(tmp_path.rglob("index.html")).as_uri())
    python_is(page, "failed")
    expect(page.locator(".python-status")).to_contain_text("Décompressez l’archive en entier")
    problems[:] = [problem for problem in problems if "ERR_FILE_NOT_FOUND" not in problem]


def test_the_manuals_iframe_shows_one_working_applet(new_page, host, tmp_path, problems):
    manual = (ROOT / "docs/enseigner.md").read_text(encoding="utf-8")
    iframe = re.search("<iframe.*</iframe>", manual)[0]
    (tmp_path / "moodle.html").write_text(re.sub("https://.*/descente/", host.url, iframe), "utf-8")
    page = new_page()
    page.goto((tmp_path / "moodle.html").as_uri())
    applet = Applet(page.frames[1], "taux")
    applet.type("taux", "0,5")
    applet.says("diverge")
    expect(page.frames[1].locator("lesson-applet, python-cell, h1:visible")).to_have_count(1)
    # The theme does not expect a frame to be refused its storage.
    problems[:] = [problem for problem in problems if "'localStorage'" not in problem]
