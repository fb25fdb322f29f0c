import importlib
import sys

import pytest

from atelier.deferred import DeferredFinder, NotDownloaded


def test_the_common_pack_comes_before_any_other_until_it_is_installed():
    asked = []
    finder = DeferredFinder({"csv": "common", "wave": "stdlib-rest"}, asked.append, {})
    with pytest.raises(NotDownloaded):
        finder.find_spec("wave", None)
    assert asked == ["common", "stdlib-rest"]
    assert finder.foresee("print(1)") == set()
    assert finder.foresee("np.polyfit(x, y, 1)") == {"common"}
    finder.forget("common")
    assert finder.foresee("import wave") == {"stdlib-rest"}


def test_an_import_that_was_abandoned_halfway_starts_afresh(tmp_path, monkeypatch):
    (tmp_path / "halfway").mkdir()
    (tmp_path / "halfway/part.py").write_text("VALUE = 1")
    (tmp_path / "halfway/__init__.py").write_text(
        "import halfway.part, latecomer\nTOTAL = halfway.part.VALUE + latecomer.VALUE"
    )
    finder = DeferredFinder({"halfway": "first", "latecomer": "second"}, lambda _: False, {})
    finder.forget("first")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, finder])
    with pytest.raises(NotDownloaded):
        importlib.import_module("halfway")

    (tmp_path / "latecomer.py").write_text("VALUE = 2")
    importlib.invalidate_caches()
    finder.forget("second")
    assert importlib.import_module("halfway").TOTAL == 3
