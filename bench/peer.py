"""A site with one markdown-exec cell, the fastest peer, and all its assets served locally."""

import hashlib
import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

from descente_site.bundling.runtime.library import PYODIDE, Library
from descente_site.toolchain import cached, run

# The versions that its page asks their usual hosts for.
NPM = "ace-builds@1.16.0", "@highlightjs/cdn-assets@11.7.0", "highlightjs-themes@1.0.0"
LOCAL = {
    r"ajax/libs/ace/[\d.]+": "ace-builds/src-noconflict",
    r"ajax/libs/highlight.js/[\d.]+": "@highlightjs/cdn-assets",
    r"npm/highlightjs-themes@[\d.]+": "highlightjs-themes",
    r"pyodide/v[\d.]+/full": "pyodide",
}
NUMPY = Library.named("numpy")
CONFIG = """
site_name: Peer
theme: {name: material, font: false, palette: {scheme: default}}
plugins: [search, markdown-exec]
markdown_extensions: [pymdownx.superfences]
"""


def site() -> Path:
    return cached("peer", [Path(__file__), *NUMPY.download()], _build) / "site"


def _build(out: Path) -> None:
    (out / "docs").mkdir()
    (out / "docs/index.md").write_text('```pyodide install="numpy"\nprint(1)\n```\n')
    (out / "mkdocs.yml").write_text(CONFIG)
    run(sys.executable, "-m", "mkdocs", "build", "-f", out / "mkdocs.yml", purpose="build the peer")
    run("npm", "install", "--prefix", out / "site", *NPM, purpose="fetch the peer's editor")
    assets = out / "site/node_modules"
    for theme in (assets / "highlightjs-themes").glob("*.css"):
        shutil.copy(theme, theme.with_suffix(".min.css"))
    _pyodide(assets / "pyodide")
    html = (out / "site/index.html").read_text(encoding="utf-8")
    for path, folder in LOCAL.items():
        html = re.sub(rf"https://[^/]+/{path}", f"node_modules/{folder}", html)
    (out / "site/index.html").write_text(html, encoding="utf-8")


def _pyodide(folder: Path) -> None:
    """Our own Pyodide and NumPy, as their makers ship them, but without NumPy's tests."""
    shutil.copytree(PYODIDE, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    micropip = f"micropip=={lock['packages']['micropip']['version']}"
    run(
        sys.executable,
        "-m",
        "pip",
        "download",
        "--no-deps",
        "--python-version=3.14",
        "-d",
        folder,
        micropip,
        purpose="fetch it",
    )
    [numpy] = NUMPY.download()
    with zipfile.ZipFile(numpy) as full, zipfile.ZipFile(folder / numpy.name, "w") as slim:
        for member in full.infolist():
            if "/tests/" not in member.filename:
                slim.writestr(member, full.read(member))
    for wheel in folder.glob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] |= {"file_name": wheel.name, "version": version, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
