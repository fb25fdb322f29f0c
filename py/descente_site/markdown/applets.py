"""The HTML of one page's applets."""

from atelier.applets import scenes
from descente.coulisses.typographie import composer
from descente_site.bundling.assets import Asset, versioned
from descente_site.delivery.pages import json_script
from descente_site.precompute.client import Precomputer
from descente_site.toolchain import BuildError


class Applets:
    def __init__(self, precomputer: Precomputer, root: str) -> None:
        """`root` leads from the page to the site's root."""
        self.names: list[str] = []
        self.pictures: list[Asset] = []
        self._precomputer = precomputer
        self._root = root

    def applet(self, name: str, options: dict[str, str]) -> str:
        if options:
            raise BuildError(f"L’option « {next(iter(options))} » n’existe pas.")
        known = scenes.names()
        if name not in known:
            raise BuildError(f"L’expérience « {name} » n’existe pas. Choix : {', '.join(known)}.")
        purpose = f"calculer la première image de l’expérience « {name} »"
        applet = self._precomputer.ask("applets:applet", name, purpose=purpose)
        images = ""
        for title, svg in applet["pictures"]:
            self.pictures.append(picture := versioned(name, ".svg", svg.encode()))
            images += (
                f'<img src="{self._root}{picture.path}" alt="Graphique. {title}" loading="lazy">'
            )
        self.names.append(name)
        rank = self.names.count(name)
        suffix = f"-{rank}" if rank > 1 else ""
        return (
            f'<div data-search-exclude=""><lesson-applet name="{name}" id="applet-{name}{suffix}">'
            f'{json_script(applet["opening"])}<figure class="applet-still">'
            f"<div>{images}</div><figcaption>{composer(applet['caption'])}</figcaption></figure>"
            "<noscript><p>Activez JavaScript pour faire cette expérience.</p></noscript>"
            '<details class="applet-code plain"><summary>Voir le code</summary>'
            f"<div>{applet['code']}</div></details></lesson-applet></div>"
        )
