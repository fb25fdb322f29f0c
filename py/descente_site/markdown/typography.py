"""French typography, so that authors can type plain spaces and apostrophes."""

from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from descente.coulisses.typographie import composer


class Typography(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After inline markup (20) and before the table of contents (5).
        md.treeprocessors.register(_Typesetter(md), "descente-typography", 6)


class _Typesetter(Treeprocessor):
    def run(self, root: Element) -> None:
        if root.tag in ("code", "pre"):
            return
        root.text = root.text and composer(root.text)
        for child in root:
            self.run(child)
            child.tail = child.tail and composer(child.tail)
