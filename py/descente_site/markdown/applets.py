"""The HTML of one page's applets."""

import logging
from html import escape
from pathlib import Path
from typing import Any

from atelier import lesson
from atelier.applets import columns, scenes
from descente.coulisses.typographie import composer
from descente_site.bundling.assets import Asset, versioned
from descente_site.delivery.pages import json_script
from descente_site.precompute.client import Precomputer
from descente_site.toolchain import PYTHON_SOURCES, BuildError

NO_SCRIPT = "<noscript><p>Activez JavaScript pour faire cette expérience.</p></noscript>"
OPTIONS = "donnees", *columns.OPTIONS

log = logging.getLogger("mkdocs.plugins.descente")


def experiments() -> dict[str, Path]:
    """The lesson's applets that are folded cells, by name."""
    folder = PYTHON_SOURCES / lesson.PACKAGE / "experiments"
    return {file.stem: file for file in folder.glob("*.toml")}


class Applets:
    def __init__(self, precomputer: Precomputer, root: str) -> None:
        """`root` leads from the page to the site's root."""
        self.names: list[str] = []
        self.pictures: list[Asset] = []
        self._precomputer = precomputer
        self._root = root

    def applet(self, name: str, options: dict[str, str]) -> str:
        if unknown := options.keys() - OPTIONS:
            choices = ", ".join(OPTIONS)
            raise BuildError(f"L’option « {min(unknown)} » n’existe pas. Choix : {choices}.")
        if options and "donnees" not in options:
            raise BuildError('Ces options décrivent un fichier : ajoutez donnees="fichier.csv".')
        known = sorted([*scenes.names(), *experiments()])
        if name not in known:
            raise BuildError(f"L’expérience « {name} » n’existe pas. Choix : {', '.join(known)}.")
        purpose = f"calculer la première image de l’expérience « {name} »"
        applet = self._precomputer.ask("applets:applet", name, options, purpose=purpose)
        for note in applet["notes"]:
            log.info(note)
        return self.element(name, applet)

    def suffix(self, name: str) -> str:
        """What tells the next applet of this name from those above it."""
        return f"-{self.names.count(name) + 1}" if name in self.names else ""

    def element(
        self, name: str, applet: dict[str, Any], attributes: str = "", images: str = ""
    ) -> str:
        """`applet` is as precompute/applets.py gives it. `images` is HTML for its figure."""
        for title, svg in applet["pictures"]:
            self.pictures.append(picture := versioned(name, ".svg", svg.encode()))
            alt = f"Graphique. {escape(title)}"
            images += f'<img src="{self._root}{picture.path}" alt="{alt}" loading="lazy">'
        attributes = f'name="{name}" id="applet-{name}{self.suffix(name)}"{attributes}'
        self.names.append(name)
        return (
            f'<div data-search-exclude=""><lesson-applet {attributes}>'
            f'{json_script(applet["opening"])}<figure class="applet-still">'
            f"<div>{images}</div><figcaption>{composer(applet['caption'])}</figcaption></figure>"
            f"{NO_SCRIPT * ('data-still' not in attributes)}"
            '<details class="applet-code plain"><summary>Voir le code</summary>'
            f"<div>{applet['code']}</div></details></lesson-applet></div>"
        )
