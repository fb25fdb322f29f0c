"""`make packages`: real packages in the lesson's own site, against what they print natively.

Its name keeps it out of `make test`, which must not need Pyodide's distribution.
"""

import os
import subprocess
import sys
from difflib import unified_diff
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from descente_site.bundling import compiled, packages
from descente_site.toolchain import ROOT, BuildError
from tests.browser.student import Cell
from tests.browser.test_cell import without_promise_integration
from tests.browser.test_snapshot import SANDBOX, resumed
from tests.browser.waits import has_prepared, open_ready

HERE = Path(__file__).parent
BATCH = 30
CALLS = """\
import io, numpy as np, pandas as pd
for call in {calls!r}:
    df = pd.read_csv(io.StringIO('''ville,prix,surface,pieces,date,note
Lyon,290000,81.5,4,2024-01-15,3.5
Nice,410000,64.0,3,2024-02-03,
Lyon,185000,42.2,2,2024-02-20,4.0
Brest,152000,77.0,4,2024-03-11,2.5
Nice,730000,120.4,5,2024-05-30,4.5
Brest,98000,35.8,2,2024-05-02,3.0'''))
    {change}
    try:
        found = eval(call)
        found = f"{{found:.9g}}" if isinstance(found, float) else repr(found)
    except Exception as error:
        found = f"raises {{error!r}}"
    print("#", call, found)
"""


def programs(name):
    found = (HERE / f"{name}.txt").read_text("utf-8").strip().split("\n\n")
    if name == "pandas":
        calls = (HERE / "pandas-calls.txt").read_text("utf-8").splitlines()
        for change in ("pass", 'df["z"] = df.prix // 1000'):
            batches = (calls[start : start + BATCH] for start in range(0, len(calls), BATCH))
            found += [CALLS.format(calls=batch, change=change) for batch in batches]
    return found


def build_with(name, project):
    """Returns the folder of the same package for this computer."""
    mirror = os.environ.get("MIRROR") or None
    try:
        native = packages.obtain([name], mirror, project, compiled.files()).native
    except BuildError as error:
        raise pytest.fail.Exception(f"NOT OBTAINED, so not run. {error}", pytrace=False) from None
    (project / "mkdocs.yml").write_bytes((ROOT / "mkdocs.yml").read_bytes())
    config = load_config(str(project / "mkdocs.yml"), docs_dir=str(ROOT / "docs"))
    config.plugins["descente"].config.update(paquets=[name], adresse_pyodide=mirror)
    build(config)
    return native


def printed_natively(program, folder):
    variables = os.environ | {"PYTHONPATH": str(folder), "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=variables).decode()
    assert printed
    assert " raises " not in printed
    return printed


@pytest.mark.first_visit
@pytest.mark.parametrize("name", ["pandas", "scipy", "scikit-learn"])
def test_as_on_a_computer(name, new_page, host, tmp_path, monkeypatch):
    if wheels := os.environ.get("WHEELS"):
        monkeypatch.setenv("PIP_FIND_LINKS", Path(wheels).resolve().as_uri())
    native = build_with(name, tmp_path)
    printed = "".join(printed_natively(program, native) for program in programs(name))
    host.folder = tmp_path / "site"

    def compare(page):
        cell, shown = Cell(page), ""
        for program in programs(name):
            cell.editor.fill(program)
            cell.press("Exécuter")
            cell.element.and_(page.locator("[data-state=done], [data-state=error]")).wait_for(
                timeout=120_000
            )
            shown += cell.output.text_content()
        differences = "\n".join(unified_diff(printed.splitlines(), shown.splitlines()))
        assert not differences, differences

    # With JSPI: from the snapshot, after a stop that came once the package was imported.
    page = new_page(snapshot=True)
    open_ready(page, SANDBOX)
    has_prepared(page)
    assert resumed(page)
    cell = Cell(page)
    cell.run(f"{programs(name)[0]}\nprint('Looping')\nwhile True: pass", until="running")
    cell.output.get_by_text("Looping").wait_for(timeout=120_000)
    cell.press("Arrêter")
    cell.reaches("stopped")
    compare(page)
    page.close()

    # Without JSPI, from a full start.
    without_promise_integration(host)
    page = new_page()
    open_ready(page, SANDBOX)
    compare(page)
