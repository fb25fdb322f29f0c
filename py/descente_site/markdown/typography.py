"""French typography, so that authors can type plain spaces and apostrophes."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

RULES = (
    (re.compile(r"(?<=\w)'"), "’"),
    (re.compile(r" (?=[:»$%=]|m²)|(?<=[«=]) "), "\u00a0"),
    (re.compile(r"(?<=\d) (?=\d{3}\b|Mo\b)"), "\u00a0"),
    (re.compile(r" (?=[;?!])"), "\u202f"),
)


def typeset(text: str) -> str:
    for pattern, replacement in RULES:
        text = pattern.sub(replacement, text)
    return text


class Typography(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After inline markup (20) and before the table of contents (5).
        md.treeprocessors.register(_Typesetter(md), "descente-typography", 6)


class _Typesetter(Treeprocessor):
    def run(self, root: Element) -> None:
        if root.tag in ("code", "pre"):
            return
        root.text = root.text and typeset(root.text)
        for child in root:
            self.run(child)
            child.tail = child.tail and typeset(child.tail)
