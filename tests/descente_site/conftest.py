import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config


@pytest.fixture
def convert(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: x\nplugins: [{descente: {partout: true}}]")

    def convert(markdown):
        (tmp_path / "docs/index.md").write_text(markdown, encoding="utf-8")
        build(load_config(str(tmp_path / "mkdocs.yml")))
        return (tmp_path / "site/index.html").read_text(encoding="utf-8")

    return convert
