import json
import shutil
from pathlib import Path

from descente_site.bundling.runtime.library import Library, merged
from descente_site.toolchain import PYTHON_SOURCES, run

PROGRAM = """\
import importlib, json, pkgutil, re
import numpy
import docstrings

owners = [numpy, numpy.linalg, numpy.ndarray, numpy.poly1d, numpy.matrix, numpy.exceptions]
NAMES = {owner: list(vars(owner)) for owner in owners}

def all_docstrings():
    return {f"{o.__name__}.{n}": str(getattr(o, n).__doc__) for o in owners for n in NAMES[o]
            if not n.startswith("_") or n == "__init__"} | {"numpy": numpy.__doc__}

before = all_docstrings()
# Any module of the rest may copy a docstring that is not there.
for module in pkgutil.walk_packages(numpy.__path__, "numpy."):
    if not re.search(r"f2py|conftest|\\._", module.name):
        importlib.import_module(module.name)
docstrings.restore()
print(json.dumps([before, all_docstrings()]))
"""


def docstrings(folder):
    shutil.copy(PYTHON_SOURCES / "atelier/docstrings.py", folder / "site-packages")
    (folder / "main.py").write_text(PROGRAM)
    return json.loads(run("node", Path(__file__).with_name("pyodide.mjs"), folder, purpose="run"))


def test_numpy_works_without_its_docstrings_and_gets_them_all_back():
    numpy = Library.named("numpy")
    with merged(numpy.runnable()) as folder:
        original, _ = docstrings(folder)
        for path, content in numpy.files().items():
            (folder / path).write_bytes(content)
        lightened, restored = docstrings(folder)
    assert "arithmetic mean" in original["numpy.mean"]
    assert lightened["numpy.mean"] == "None"
    assert [name for name in original if restored[name] != original[name]] == []
