import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from tests.browser.student import Applet, Cell
from tests.browser.waits import open_ready

PAGE = """
{{ applet droite }}

```cellule id="un"
from descente import maisons
x, y = maisons()
```

```cellule id="deux" apres="un"
len(x)
```
"""


@pytest.mark.parametrize(
    "theme",
    [
        "{name: material, font: false, features: [navigation.instant]}",
        "{name: mkdocs, highlightjs: false}",
    ],
)
@pytest.mark.first_visit
def test_one_plugin_line_serves_a_nested_page_of_another_site(page, host, tmp_path, theme):
    (tmp_path / "docs/cours/semaine 3").mkdir(parents=True)
    (tmp_path / "docs/cours/semaine 3/pente.md").write_text(PAGE)
    (tmp_path / "mkdocs.yml").write_text(
        f"site_name: x\ntheme: {theme}\nplugins: [search, descente]"
    )
    build(load_config(str(tmp_path / "mkdocs.yml")))
    host.folder = tmp_path / "site"
    open_ready(page, "cours/semaine 3/pente/")
    applet = Applet(page, "droite")
    [before] = applet.numbers("erreur")
    applet.drag("gauche", 0, 40)
    assert applet.numbers("erreur")[0] < before
    Cell(page, "un").editor.fill("x = 'abc'")
    assert Cell(page, "deux").run("len(x)") == "3\n"
