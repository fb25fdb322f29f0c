"""The `paquets:` setting, with real wheels. A local mirror stands for Pyodide's distribution."""

import hashlib
import json
import shutil
import sys

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from descente_site.bundling import compiled
from descente_site.bundling.runtime.library import PIP_DOWNLOAD
from descente_site.toolchain import cached, run
from tests.browser.student import Cell
from tests.browser.test_cell import without_promise_integration
from tests.browser.waits import open_ready
from tools.host import Host

PURE = ["uncertainties==3.2.3", "python-dateutil==2.9.0.post0", "six==1.17.0"]
COMPILED = "msgspec==0.23.0"
PROGRAM = """\
import msgspec, numpy as np
from dateutil.easter import easter
from uncertainties import unumpy
print(easter(2027), msgspec.json.encode([1, "é"]).decode())
print(unumpy.uarray([1, 2], [0.3, 0.4]).sum(), np.array([300_000]) ** 2)"""
PRINTED = '2027-03-28 [1,"é"]\n3.0+/-0.5 [90000000000]\n'
INDICES = """\
import msgspec, numpy as np, uncertainties
types = "print(np.unique([5, 5], return_inverse=True)[1].dtype, np.ravel([3]).dtype)"
for file in (msgspec.__file__, uncertainties.__file__, "mine.py"):
    exec(compile(types, file, "exec"))"""
VERSIONS = """\
from importlib.metadata import version
found = version("numpy"), version("matplotlib")
import matplotlib, numpy
found == (numpy.__version__, matplotlib.__version__), version("matplotlib") == found[1]"""
# matplotlib's pack has its own, newer dateutil.
HIDDEN_COPY = "import matplotlib.dates, sys\nsys.modules['dateutil'].__version__"
pytestmark = pytest.mark.xdist_group("packages")


@pytest.fixture(scope="module")
def wheels():
    def download(out):
        run(sys.executable, *PIP_DOWNLOAD, "-d", out / "mirror", COMPILED, purpose="fetch a wheel")
        native = "-m", "pip", "download", "--no-deps", "-d", out / "index", COMPILED, *PURE
        run(sys.executable, *native, purpose="fetch wheels")

    return cached("test-wheels", [str([COMPILED, PURE, sys.version]).encode()], download)


@pytest.fixture
def build_site(wheels, tmp_path, monkeypatch):
    """PyPI has the pure wheels, and only the mirror has the compiled one."""
    [wheel] = (wheels / "mirror").iterdir()
    files = compiled.files()
    lock = json.loads(files["pyodide-lock.json"].read_bytes())
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["msgspec"] |= {"file_name": wheel.name, "version": "0.23.0", "sha256": digest}
    (tmp_path / "lock.json").write_text(json.dumps(lock))
    monkeypatch.setattr(
        compiled, "files", lambda: files | {"pyodide-lock.json": tmp_path / "lock.json"}
    )
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(wheels / "index"))
    shutil.copytree(wheels / "mirror", tmp_path / "mirror")
    (tmp_path / "docs").mkdir()

    with Host(tmp_path / "mirror").running() as mirror:

        def build_site(packages, code="1"):
            options = {"paquets": packages, "adresse_pyodide": mirror.url}
            (tmp_path / "docs/index.md").write_text(f'```cellule id="a"\n{code}\n```', "utf-8")
            (tmp_path / "mkdocs.yml").write_text(
                "site_name: x\ntheme: {name: material, font: false}\n"
                f"plugins: [descente: {json.dumps(options)}]"
            )
            build(load_config(str(tmp_path / "mkdocs.yml")))
            return mirror

        yield build_site


@pytest.mark.first_visit
def test_added_packages_run_in_the_build_and_arrive_on_import(build_site, new_page, host, tmp_path):
    names = ["uncertainties", "Python_Dateutil", "msgspec"]
    assert len(build_site(names, PROGRAM).requests) == 1
    assert len(build_site(names, PROGRAM).requests) == 1, "The second build downloads nothing."
    assert "\nsix 1.17.0/LICENSE\n" in (tmp_path / "site/licences.txt").read_text("utf-8")
    host.folder = tmp_path / "site"
    for can_wait in (True, False):
        page = new_page()
        if not can_wait:
            without_promise_integration(host)
        open_ready(page)
        cell = Cell(page)
        assert cell.output.text_content() == PRINTED
        assert not [path for path in host.requests if "paquet-" in path]
        if not can_wait:
            assert cell.run(HIDDEN_COPY) == "'2.9.0.post0'\n"
        assert cell.run(PROGRAM) == PRINTED
        assert cell.run(INDICES) == "int32 int32\nint64 int64\nint64 int64\n"
        assert cell.run(VERSIONS) == "(True, True)\n"
        host.requests.clear()


@pytest.mark.parametrize(
    ("packages", "code", "message"),
    [
        (["symppy"], "1", "Impossible d’obtenir le paquet « symppy »"),
        (["pandas==0.1"], "1", "« pandas==0.1 ».* Pyodide en fournit la version 3"),
        (["pandas"], "1", "« pandas » depuis http://127.0.0.1.*404.*adresse_pyodide"),
        ([], "import yaml", "pas de module « yaml ».*« paquets »"),
        ([], "1\nimport sympy.abc", r"(?s)ligne 2 .*pas de module « sympy »"),
    ],
)
def test_a_missing_package_stops_the_build(build_site, packages, code, message):
    with pytest.raises(Abort, match=message):
        build_site(packages, code)


def test_a_mirror_cannot_change_a_wheel(build_site, tmp_path):
    [wheel] = (tmp_path / "mirror").iterdir()
    wheel.write_bytes(wheel.read_bytes() + b"\0")
    with pytest.raises(Abort, match="son empreinte diffère"):
        build_site(["msgspec"])
