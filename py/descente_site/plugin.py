"""The MkDocs plugin. It only connects MkDocs's events to the rest of this package."""

from pathlib import Path

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from descente_site import assets, pages, syntax
from descente_site.components import Components
from descente_site.precompute import Precomputer
from descente_site.toolchain import BuildError
from descente_site.typography import Typography


class DescentePlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        self._data = Path(config.docs_dir, "donnees")
        self._precomputer = Precomputer(self._data)
        self._pages: dict[str, Components] = {}
        if "pymdownx.superfences" not in config.markdown_extensions:
            config.markdown_extensions.append("pymdownx.superfences")
        fences = config.mdx_configs.setdefault("pymdownx.superfences", {})
        fences.setdefault("custom_fences", []).append(syntax.cell_fence(self._current))
        config.markdown_extensions += [syntax.Directives(self._current), Typography()]  # type: ignore[list-item]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        try:
            self._assets = assets.build(self._data)
        except BuildError as error:
            raise PluginError(str(error)) from None
        for asset in self._assets.all():
            files.append(File.generated(config, asset.path, content=asset.content))
        config.extra_css.insert(0, self._assets.style.path)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: object) -> None:
        self._source = page.file.src_uri
        self._pages[self._source] = Components(self._precomputer)

    def on_page_content(self, html: str, /, **_: object) -> None:
        self._current().check_ids(html)

    def on_post_page(self, output: str, /, *, page: Page, **_: object) -> str:
        if not self._pages[page.file.src_uri].need_python:
            return output
        return pages.with_python(output, page.url, page.file.src_uri, self._assets)

    def on_build_error(self, *, error: Exception) -> None:
        """Mistakes in a page surface from inside Markdown. Report them without a traceback."""
        cause = error.__cause__ or error
        if isinstance(cause, BuildError):
            raise SystemExit(f"{self._source} : {cause}")

    def _current(self) -> Components:
        return self._pages[self._source]
