"""TeX to HTML and MathML. KaTeX runs in an embedded engine, so formulas need no Node."""

import dukpy

from descente_site.toolchain import BuildError

# \droite{m} and the like take the colours that the prose gets from the same names.
COLOURS = ("donnees", "droite", "meilleure", "ecart", "gradient")
RENDER = """
katex.renderToString(dukpy.tex, {
    displayMode: dukpy.display,
    macros: dukpy.macros,
    strict: "ignore",
    trust: ({ command }) => command === "\\\\htmlClass",
})"""


class Formulas:
    def __init__(self, katex: str) -> None:
        self._engine = dukpy.JSInterpreter()
        self._engine.evaljs(f"var self = globalThis; {katex}; null")

    def render(self, tex: str, *, display: bool) -> str:
        macros = {f"\\{name}": f"\\htmlClass{{{name}}}{{#1}}" for name in COLOURS}
        try:
            return str(self._engine.evaljs(RENDER, tex=tex, display=display, macros=macros))
        except dukpy.JSRuntimeError as error:
            reason = str(error).splitlines()[0].rpartition("parse error: ")[2]
            raise BuildError(f"La formule « {tex.strip()} » est illisible ({reason}).") from None
