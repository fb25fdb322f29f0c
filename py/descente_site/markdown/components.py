"""What our syntax puts into one page."""

from descente_site.markdown.applets import Applets
from descente_site.markdown.cells import Cells
from descente_site.markdown.formulas import Formulas
from descente_site.precompute.client import Precomputer
from descente_site.toolchain import BuildError


class Components:
    def __init__(
        self, precomputer: Precomputer, formulas: Formulas, cells: Cells, url: str
    ) -> None:
        """`url` is the page's, relative to the site's root."""
        self.root = "../" * url.count("/") or "./"
        self._precomputer = precomputer
        self._formulas = formulas
        self.applets = Applets(precomputer, self.root)
        self.cells = cells

    @property
    def need_python(self) -> bool:
        return bool(self.applets.names or self.cells.chains)

    def formula(self, tex: str, options: dict[str, str]) -> str:
        """One formula per paragraph of `tex`, beside the function that `code` names."""
        if options.keys() - {"code"}:
            raise BuildError('Une formule s’ouvre par ```formule ou ```formule code="fonction".')
        formulas = "".join(self._formulas.render(part, display=True) for part in tex.split("\n\n"))
        code = self._source(options["code"]) if options else ""
        return f'<div class="formula" data-search-exclude=""><div>{formulas}</div>{code}</div>'

    def _source(self, function: str) -> str:
        purpose = f"montrer la fonction « {function} »"
        return str(self._precomputer.ask("prose:source", function, purpose=purpose)["code"])

    def inline_formula(self, tex: str) -> str:
        return self._formulas.render(tex, display=False)

    def number(self, name: str) -> str:
        numbers = self._precomputer.ask(
            "prose:numbers", purpose="calculer les chiffres de la leçon"
        )
        if name not in numbers:
            raise BuildError(f"Le chiffre « {name} » n’existe pas. Choix : {', '.join(numbers)}.")
        return str(numbers[name])
