"""French typography, so that authors can type plain spaces and apostrophes."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from descente.coulisses.typographie import composer

VERBATIM = "code", "pre", "kbd", "samp", "var", "script"
VERBATIM_TAG = re.compile(rf"<(/?)(?:{'|'.join(VERBATIM)})(?: [^>]*)?>")


class Typography(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After inline markup (20) and before the table of contents (5).
        md.treeprocessors.register(_Typesetter(md), "descente-typography", 6)


class _Typesetter(Treeprocessor):
    _verbatim = False
    """Between two tags typed as HTML, which the tree only holds as placeholders."""

    def run(self, root: Element) -> None:
        if root.tag in VERBATIM or "arithmatex" in root.get("class", ""):
            return
        root.text = root.text and self._typeset(root.text)
        for child in root:
            self.run(child)
            child.tail = child.tail and self._typeset(child.tail)

    def _typeset(self, text: str) -> str:
        result, start = "", 0
        for placeholder in HTML_PLACEHOLDER_RE.finditer(text):
            html = self.md.htmlStash.rawHtmlBlocks[int(placeholder[1])]
            if tag := VERBATIM_TAG.fullmatch(str(html)):
                result += self._stretch(text[start : placeholder.end()])
                start, self._verbatim = placeholder.end(), not tag[1]
        return result + self._stretch(text[start:])

    def _stretch(self, text: str) -> str:
        return text if self._verbatim else composer(text)
