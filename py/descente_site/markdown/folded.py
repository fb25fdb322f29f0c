"""A cell whose code is folded: an applet if it holds an `@experience`, and else a mere figure."""

import ast
import json
import tomllib
from html import escape
from typing import Any

from descente.coulisses.typographie import composer
from descente_site.markdown.applets import Applets, experiments
from descente_site.markdown.cells import Cells
from descente_site.precompute.client import Precomputer
from descente_site.toolchain import BuildError

FLAG = "replie"
OPTIONS = "id", FLAG, "titre", "legende", "papier"


class Folded:
    def __init__(self, precomputer: Precomputer, cells: Cells, applets: Applets) -> None:
        self._precomputer = precomputer
        self._cells = cells
        self._applets = applets

    def cell(self, code: str, options: dict[str, str]) -> str:
        if unknown := options.keys() - set(OPTIONS):
            raise BuildError(
                f"Une cellule repliée n’a pas d’option « {min(unknown)} ». "
                f"Choix : {', '.join(OPTIONS)}."
            )
        return self._applet(options.get("id", ""), options.get("id", ""), code, options, {})

    def named(self, name: str, options: dict[str, str]) -> str:
        if options:
            raise BuildError(f"L’expérience « {name} » n’a pas d’option « {next(iter(options))} ».")
        sheet = tomllib.loads(experiments()[name].read_text(encoding="utf-8"))
        cell_id = f"code-de-{name}{self._applets.suffix(name)}"
        return self._applet(name, cell_id, sheet["code"].rstrip(), sheet, sheet.get("liens", {}))

    def _applet(
        self, name: str, cell_id: str, code: str, options: dict[str, str], words: dict[str, str]
    ) -> str:
        """`words` gives what links call a control or an option, where the code says otherwise."""
        cell, chunks = self._cells.example(code, {"id": cell_id})
        opening = json.loads(next((text for kind, text, _ in chunks if kind == "experiment"), "{}"))
        values = opening.get("values", {})
        rules = {control["name"]: control["rule"] for control in opening.get("controls", [])}
        states = _paper_states(name, options.get("papier", ""), values)
        purpose = f"dessiner « {name} » pour le papier"
        still = self._precomputer.ask("experiments:still", code, states, purpose=purpose)
        if still["failure"]:
            raise BuildError(f"Impossible de {purpose} :\n{still['failure']}")
        title = composer(options.get("titre", ""))
        data = {
            "params": _reworded(values, words),
            "rules": _reworded(rules, words),
            "backdrop": {"title": title, "words": list(words.items())},
            "inputs": [],
            "frame": {},
        }
        text = f"<pre>{escape(still['text'])}</pre>" if still["text"] else ""
        return self._applets.element(
            name,
            {
                "opening": data,
                "pictures": still["pictures"],
                "caption": escape(options.get("legende", title), quote=False),
                "code": cell,
            },
            ' data-view="cellule"' + ' data-still=""' * (not opening),
            text,
        )


def _paper_states(name: str, option: str, opening: dict[str, Any]) -> list[dict[str, Any]]:
    """From `papier="taux=0.1 | taux=0.3, pas=20"`. By default, the opening state alone."""
    states = []
    for part in option.split("|"):
        try:
            call = ast.parse(f"dict({part})", mode="eval").body
            assert isinstance(call, ast.Call)
            state = {str(key.arg): ast.literal_eval(key.value) for key in call.keywords}
            assert not call.args
            assert state.keys() <= opening.keys()
        except (SyntaxError, ValueError, AssertionError):
            raise BuildError(
                f"Dans la cellule « {name} », l’option papier règle des commandes "
                f"({', '.join(opening) or 'il n’y en a pas'}), comme ceci : "
                'papier="taux=0.1 | taux=0.3, pas=20".'
            ) from None
        states.append(state)
    return states


def _reworded(value: object, words: dict[str, str]) -> object:
    if isinstance(value, dict):
        return {words.get(key, key): _reworded(item, words) for key, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, words) for item in value]
    return words.get(value, value) if isinstance(value, str) else value
