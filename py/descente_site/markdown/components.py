"""What our syntax puts into one page."""

import math
import re

from descente.coulisses.typographie import en_francais
from descente_site.markdown.applets import Applets, experiments
from descente_site.markdown.cells import Cells
from descente_site.markdown.folded import FLAG, Folded
from descente_site.markdown.formulas import Formulas
from descente_site.precompute.client import Precomputer, explained
from descente_site.toolchain import BuildError


class Components:
    def __init__(
        self, precomputer: Precomputer, formulas: Formulas, cells: Cells, url: str, site_url: str
    ) -> None:
        """`url` is the page's, relative to the site's root. `site_url` is empty if unknown."""
        self.root = "../" * url.count("/") or "./"
        self._precomputer = precomputer
        self.formulas = formulas
        self.applets = Applets(precomputer, self.root)
        self.cells = cells
        self.site_url = site_url
        self.offers_wheel = False
        self._folded = Folded(precomputer, cells, self.applets)
        # Once the page is converted, it can only be converted again as another page's excerpt.
        self.finished = False

    def cell(self, code: str, options: dict[str, str]) -> str:
        return (self._folded if FLAG in options else self.cells).cell(code, options)

    def applet(self, name: str, options: dict[str, str]) -> str:
        show = self._folded.named if name in experiments() else self.applets.applet
        return show(name, options)

    def formula(self, tex: str, options: dict[str, str]) -> str:
        """One formula per paragraph of `tex`, beside the function that `code` names."""
        if options.keys() - {"code"}:
            raise BuildError('Une formule s’ouvre par ```formule ou ```formule code="fonction".')
        formulas = "".join(self.formulas.render(part, display=True) for part in tex.split("\n\n"))
        code = self._source(options["code"]) if options else ""
        return f'<div class="formula" data-search-exclude=""><div>{formulas}</div>{code}</div>'

    def _source(self, function: str) -> str:
        purpose = f"montrer la fonction « {function} »"
        return str(self._precomputer.ask("prose:source", function, purpose=purpose)["code"])

    def number(self, name: str, options: dict[str, str]) -> str:
        """One of the lesson's numbers, or a value that a cell of the page computes."""
        if options:
            return self._from_cell(name, options)
        purpose = "calculer les chiffres de la leçon"
        numbers = self._precomputer.ask("prose:numbers", purpose=purpose)
        if name not in numbers:
            raise BuildError(
                f"Le chiffre « {name} » n’existe pas. Choix : {', '.join(numbers)}. Pour citer une "
                f'variable d’une cellule, écrivez {{{{ chiffre {name} cellule="son-id" }}}}.'
            )
        return str(numbers[name])

    def _from_cell(self, expression: str, options: dict[str, str]) -> str:
        cell, digits = options.get("cellule"), options.get("chiffres", "4")
        if options.keys() - {"cellule", "chiffres"} or not re.fullmatch(r"[1-9]\d?", digits):
            raise BuildError(
                f'Le chiffre « {expression} » n’admet que cellule="son-id" et chiffres="3", '
                "son nombre de chiffres significatifs."
            )
        if cell not in self.cells.chains:
            known = ", ".join(self.cells.chains) or "aucune"
            raise BuildError(
                f"Le chiffre « {expression} » doit nommer une cellule de cette page ({known})."
            )
        request = {"code": f"print(float({expression}))", "before": self.cells.chains[cell]}
        output = self._precomputer.ask("cells:output", request, purpose="calculer ce chiffre")
        printed = "".join(text for kind, text, _ in output["chunks"] if kind == "stdout")
        if output["failure"] or not math.isfinite(value := float(printed)):
            why = explained(output["failure"]) if output["failure"] else printed
            raise BuildError(
                f"« {expression} » n’est pas un nombre de la cellule « {cell} » :\n{why}"
            )
        # Unless its digits are counted, a whole number stays whole.
        exact = value.is_integer() and "chiffres" not in options
        return en_francais(value, 15 if exact else int(digits))
