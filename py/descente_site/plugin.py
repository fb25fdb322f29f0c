"""The MkDocs plugin. It only connects MkDocs's events to the rest of this package."""

import logging
from collections.abc import Iterable
from pathlib import Path

from mkdocs.config.base import Config
from mkdocs.config.config_options import Type
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from descente_site.bundling import assets
from descente_site.bundling.assets import Asset
from descente_site.delivery import archive, offline, pages
from descente_site.markdown import glossary, syntax
from descente_site.markdown.cells import Cells
from descente_site.markdown.components import Components
from descente_site.markdown.formulas import Formulas
from descente_site.markdown.questions import Questions
from descente_site.markdown.typography import Typography
from descente_site.precompute import data
from descente_site.precompute.client import Precomputer
from descente_site.toolchain import IN_CHECKOUT, PYTHON_SOURCES, SITE_JS, BuildError

EXTENSIONS = ("admonition", "pymdownx.superfences")

log = logging.getLogger("mkdocs.plugins.descente")


class Options(Config):  # type: ignore[no-untyped-call]
    # Off by default: a service worker would take over the whole of someone else's site.
    hors_ligne = Type(bool, default=False)


class DescentePlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    _serving = False
    _source = ""

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        for folder in (PYTHON_SOURCES, SITE_JS) * IN_CHECKOUT:
            server.watch(str(folder))

    def on_config(self, config: MkDocsConfig) -> None:
        self._source = "mkdocs.yml"
        if self.config.hors_ligne and config.use_directory_urls:
            raise BuildError("L’option « hors_ligne » demande « use_directory_urls: false ».")
        if "navigation.instant" in (features := config.theme.get("features") or []):
            log.info("« navigation.instant » est ignoré : il empêcherait Python de démarrer.")
            features.remove("navigation.instant")
        self._pages: dict[str, Components] = {}
        self._glossary = ""
        config.markdown_extensions += [
            name for name in EXTENSIONS if name not in config.markdown_extensions
        ]
        fences = config.mdx_configs.setdefault("pymdownx.superfences", {})
        fences.setdefault("custom_fences", []).extend(syntax.fences(self._current))
        config.markdown_extensions += [syntax.Directives(self._current), Questions(), Typography()]  # type: ignore[list-item]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._source = ""
        folder = data.prepare(Path(config.docs_dir, "donnees"))
        self._precomputer = Precomputer(folder)
        self._assets = assets.build(folder)
        self._formulas = Formulas(self._assets.katex)
        config.extra_css.insert(0, self._assets.style.path)
        _add([*self._assets.all(), Asset(".nojekyll", b"")], files, config)
        if self.config.hors_ligne:
            icon = config.theme.get("favicon", "")
            manifest = offline.manifest(config.site_name, config.site_description, icon)
            # The archive is written last; this empty one lets pages link to it.
            _add([Asset(offline.MANIFEST, manifest), Asset(archive.NAME, b"")], files, config)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: object) -> None:
        self._source = page.file.src_uri
        cells = Cells(self._precomputer, page.file.content_string)
        self._pages[self._source] = Components(self._precomputer, self._formulas, cells, page.url)

    def on_page_content(self, html: str, /, **_: object) -> None:
        self._current().cells.check_ids(html)
        if self._source == glossary.PAGE:
            self._glossary = html

    def on_env(self, _: object, /, *, config: MkDocsConfig, files: Files) -> None:
        _add(
            {picture for page in self._pages.values() for picture in page.applets.pictures},
            files,
            config,
        )

    def on_post_page(self, output: str, /, *, page: Page, **_: object) -> str:
        output = pages.with_named_search(output)
        components = self._pages[page.file.src_uri]
        kept = self.config.hors_ligne and not self._serving
        if kept:
            output = pages.with_manifest(output, components.root + offline.MANIFEST)
        if not components.need_python:
            return output
        output = glossary.with_definitions(output, self._glossary)
        delivery = "offline" if kept else "online"
        return pages.with_python(output, components.root, page.file.src_uri, self._assets, delivery)

    @event_priority(-100)  # After the search plugin has written its index.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self.config.hors_ligne:
            site = Path(config.site_dir)
            archive.write(site)
            script = self._assets.service_worker
            worker = offline.RESIGNING_WORKER if self._serving else offline.worker(site, script)
            (site / offline.WORKER).write_text(worker, encoding="utf-8")

    def on_build_error(self, *, error: Exception) -> None:
        """Mistakes in a page surface from inside Markdown. Report them without a traceback."""
        cause = error.__cause__ or error
        if isinstance(cause, BuildError):
            raise SystemExit(f"{self._source} : {cause}" if self._source else str(cause))

    def _current(self) -> Components:
        return self._pages[self._source]


def _add(generated: Iterable[Asset], files: Files, config: MkDocsConfig) -> None:
    for asset in generated:
        if not files.get_file_from_path(asset.path):
            file = File.generated(config, asset.path, content=asset.content)
            file.inclusion = InclusionLevel.INCLUDED
            files.append(file)
