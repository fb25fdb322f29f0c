r"""TeX in the text: \(…\), and $…$ or $$…$$ where they cannot be prices."""

import re
from collections.abc import Callable

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor

Render = Callable[..., str]

PARENTHESES = r"\\\((?P<tex>.+?)\\\)"
DISPLAYED = r"(?<![\\$])\$\$(?P<tex>(?:[^$\n]|\n(?!\s*\n))+)\$\$"
# A price's sign follows a number or a letter (10$, k$), or comes before a space, a mark or "US".
# One that comes before its number is followed by words, and no second sign closes on them.
DOLLARS = r"""(?x) (?<![\w\\$]) \$
    (?P<tex> (?! (?:US|CAN?)\b | \d[\d.,]*\ [^\W\d]{2} )
        [^\s$²)\],.;:/] (?: [^$]* [^\s$(\[] )? )
    \$ (?![\w$])"""
# With spaces inside, it takes one of TeX's own signs, and no two words in a row, to tell a formula
# from the text between two prices. A price may also end in a directive's braces.
SPACED_DOLLARS = r"""(?x) (?<![\w\\$]) (?<![\d}]\s) \$\x20
    (?! [^$]* (?: \{\{ | (?<![\w\\{]) [^\W\d]{2,} \s [^\W\d]{2} ) )
    (?P<tex> [^$]* (?:\\[a-zA-Z]|[_^=]) [^$]* )
    \x20\$ (?![\w$])"""


class Tex(Extension):
    def __init__(self, render: Render) -> None:
        super().__init__()
        self._render = render

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        if "arithmatex-inline" in md.inlinePatterns:
            # The site has its own formulas, and they take all these forms.
            return
        md.preprocessors.register(_Blocks(md, self._render), "descente-tex", 16)
        # After inline code (190), so that it can quote a formula.
        for rank, pattern in enumerate((PARENTHESES, DISPLAYED, DOLLARS, SPACED_DOLLARS)):
            processor = _Inline(pattern, md, self._render)
            md.inlinePatterns.register(processor, f"descente-tex-{rank}", 187 - rank / 10)


class _Blocks(Preprocessor):
    """Early, as a formula's lines could pass for a list or a heading."""

    def __init__(self, md: Markdown, render: Render) -> None:
        super().__init__(md)
        self._render = render

    def run(self, lines: list[str]) -> list[str]:
        def convert(block: re.Match[str]) -> str:
            formula = self._render(block["tex"], display=True)
            html = f'<div class="formula" data-search-exclude=""><div>{formula}</div></div>'
            return f"\n{block[1]}{self.md.htmlStash.store(html)}\n"

        return re.sub(rf"(?m)^( *){DISPLAYED} *$", convert, "\n".join(lines)).split("\n")


class _Inline(InlineProcessor):
    def __init__(self, pattern: str, md: Markdown, render: Render) -> None:
        super().__init__(pattern, md)
        self._render = render

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        formula = self._render(m["tex"], display=self.pattern == DISPLAYED)
        return self.md.htmlStash.store(formula), *m.span()
