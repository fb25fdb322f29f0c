"""Our directives, such as `{{ applet }}` and `{{ chiffre }}`."""

import re

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor

from descente_site.bundling import wheel
from descente_site.markdown import sources
from descente_site.markdown.components import Components
from descente_site.toolchain import BuildError

OPTION = r'\s+(\w+)="([^"]*)"'
DIRECTIVE = re.compile(
    rf'\{{\{{\s*(?P<word>\w+)(?:\s+(?P<name>[^\s"=]+?))?(?P<options>(?:{OPTION})*)\s*\}}\}}'
)
# The directives that only place an element.
ELEMENTS = {"travail": "saved-work", "classe": "class-grid", "integrer": "embed-code"}
FORMS = {
    "applet": 'Écrivez {{ applet droite }} ou {{ applet droite donnees="fichier.csv" }} seul sur '
    "sa ligne, avec des guillemets droits.",
    "chiffre": 'Écrivez {{ chiffre pente }} ou {{ chiffre m cellule="mon-essai" }}, avec des '
    "guillemets droits.",
    **{word: f"Écrivez {{{{ {word} }}}} seul sur sa ligne." for word in ELEMENTS},
    "installation": "Écrivez {{ installation }} seul sur sa ligne.",
}
# For a page's opening when another page quotes it, as a blog's index does. Nothing runs there.
IN_EXCERPT = "<p><em>Ouvrez l’article pour {}.</em></p>"


class Directives(Extension):
    def __init__(self, components: Components) -> None:
        super().__init__()
        self._components = components

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After SuperFences, inline code (190) and formulas, so that all can quote our syntax.
        md.preprocessors.register(_Lines(md, self._components), "descente-lines", 15)
        md.inlinePatterns.register(_InText(self._components), "descente-numbers", 185)


class _Lines(Preprocessor):
    def __init__(self, md: Markdown, components: Components) -> None:
        super().__init__(md)
        self._components = components

    def run(self, lines: list[str]) -> list[str]:
        return [self._convert(line) for line in lines]

    def _convert(self, line: str) -> str:
        found = DIRECTIVE.fullmatch(line.strip())
        html = found and self._block(found["word"], found["name"], _options(found))
        indent = line.removesuffix(line.lstrip())
        return f"\n{indent}{self.md.htmlStash.store(html)}\n" if html else line

    def _block(self, word: str, name: str | None, options: dict[str, str]) -> str | None:
        if word == "applet" and name:
            if self._components.finished:
                return IN_EXCERPT.format("faire l’expérience")
            return self._components.applet(name, options)
        if word == "installation" and not (name or options):
            self._components.offers_wheel = True
            return wheel.offer(self._components.root, self._components.site_url)
        if word in ELEMENTS and not (name or options):
            return f"<div><{ELEMENTS[word]}></{ELEMENTS[word]}></div>"
        return None


class _InText(InlineProcessor):
    """A number. Any other directive that is left is a mistake, which must not be published."""

    def __init__(self, components: Components) -> None:
        words = "|".join(sources.DIRECTIVES)
        super().__init__(rf"(?:\{{\{{\s*(\w+)|\{{\s*({words})\b)[^\n}}]*\}}*")
        self._components = components

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        found = DIRECTIVE.match(data, m.start())
        if found and found["word"] == "chiffre" and found["name"]:
            return self._components.number(found["name"], _options(found)), *found.span()
        meant = sources.resembled(m[1] or m[2], sources.DIRECTIVES)
        choices = f"Choix : {', '.join(FORMS)}. Pour citer ce texte, mettez-le entre deux `."
        raise BuildError(f"{m[0]} n’est pas compris. {FORMS[meant] if meant else choices}")


def with_numbers(components: Components, text: str) -> str:
    """For text whose numbers are needed before Markdown reaches it."""

    def number(found: re.Match[str]) -> str:
        wanted = found["word"] == "chiffre" and found["name"]
        return components.number(found["name"], _options(found)) if wanted else found[0]

    return DIRECTIVE.sub(number, text)


def _options(directive: re.Match[str]) -> dict[str, str]:
    return dict(re.findall(OPTION, directive["options"]))
