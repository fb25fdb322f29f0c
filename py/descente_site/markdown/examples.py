"""An `exemple` fence shows its Markdown, then what that gives."""

import re

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

FENCE = re.compile(r"^(`{4,})exemple\n(.*?)^\1$", re.M | re.S)


class Examples(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Before anything reads fences.
        md.preprocessors.register(_Twice(md), "descente-examples", 27)


class _Twice(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return FENCE.sub(r"\1markdown\n\2\1\n\n\2", "\n".join(lines)).split("\n")
