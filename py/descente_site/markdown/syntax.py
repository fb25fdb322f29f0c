r"""Our Markdown: fences, `{{ applet }}`, `{{ chiffre }}` and \(TeX\)."""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from pymdownx.superfences import SuperFencesException

from descente_site.markdown.components import Components
from descente_site.toolchain import BuildError

OPTION = r' +(\w+)="([^"]*)"'
CurrentComponents = Callable[[], Components]


def fences(components: CurrentComponents) -> list[dict[str, object]]:
    """Entries for the `custom_fences` option of pymdownx.superfences."""
    return [
        _fence("cellule", lambda *fence: components().cells.cell(*fence)),
        _fence("exercice", lambda *fence: components().cells.exercise(*fence)),
        _fence("formule", lambda *fence: components().formula(*fence)),
    ]


def _fence(name: str, convert: Callable[[str, dict[str, str]], str]) -> dict[str, object]:
    def keep_options(_: str, inputs: dict[str, str], options: dict[str, str], *__: object) -> bool:
        options.update(inputs)
        return True

    def render(
        src: str,
        _language: str,
        _class: str,
        options: dict[str, str],
        *_: object,
        id_value: str = "",
        **__: object,
    ) -> str:
        try:
            return convert(src, options | ({"id": id_value} if id_value else {}))
        except Exception as error:
            # SuperFences swallows any other exception, and shows the fence as text.
            raise SuperFencesException from error

    return {"name": name, "class": name, "validator": keep_options, "format": render}


class Directives(Extension):
    def __init__(self, components: CurrentComponents) -> None:
        super().__init__()
        self._components = components

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After SuperFences (25) and inline code (190), so that both can quote our syntax.
        md.preprocessors.register(_Lines(md, self._components), "descente-lines", 15)
        md.inlinePatterns.register(_Numbers(self._components), "descente-numbers", 185)
        md.inlinePatterns.register(_Formulas(md, self._components), "descente-formulas", 186)


class _Lines(Preprocessor):
    def __init__(self, md: Markdown, components: CurrentComponents) -> None:
        super().__init__(md)
        self._components = components

    def run(self, lines: list[str]) -> list[str]:
        return [self._convert(line) for line in lines]

    def _convert(self, line: str) -> str:
        if re.match(r"\s*(`{3,}|~{3,})\s*(cellule|exercice)\b", line):
            raise BuildError(
                f"Cellule mal formée : {line.strip()}. Écrivez son nom entre guillemets droits, "
                'id="mon-nom", et fermez-la par ``` sur une ligne.'
            )
        if re.fullmatch(r"\{\{ *travail *\}\}\s*", line):
            return f"\n{self.md.htmlStash.store('<div><saved-work></saved-work></div>')}\n"
        if applet := re.fullmatch(rf"(\s*)\{{\{{ *applet +(\S+?)((?:{OPTION})*) *\}}\}}\s*", line):
            options = dict(re.findall(OPTION, applet[3]))
            html = self._components().applets.applet(applet[2], options)
            placeholder = self.md.htmlStash.store(html)
            return f"\n{applet[1]}{placeholder}\n"
        return line


class _Numbers(InlineProcessor):
    def __init__(self, components: CurrentComponents) -> None:
        super().__init__(r"\{\{\s*(chiffre|applet)\s+(\S+?)\s*\}\}")
        self._components = components

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        if m[1] == "applet":
            raise BuildError(f"Écrivez {m[0]} seul sur sa ligne.")
        return self._components().number(m[2]), m.start(), m.end()


class _Formulas(InlineProcessor):
    def __init__(self, md: Markdown, components: CurrentComponents) -> None:
        super().__init__(r"\\\((.+?)\\\)", md)
        self._components = components

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        formula = self._components().inline_formula(m[1])
        return self.md.htmlStash.store(formula), m.start(), m.end()
