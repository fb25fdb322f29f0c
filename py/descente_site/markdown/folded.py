"""A cell whose code is folded: an applet if it holds an `@experience`, and else a mere figure."""

import ast
import json
import tomllib
from html import escape
from typing import Any

from descente.coulisses.typographie import composer
from descente_site.markdown.applets import Applets, experiments
from descente_site.markdown.cells import Cells
from descente_site.precompute.client import Precomputer, explained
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
        controls = {control["name"]: control for control in opening.get("controls", [])}
        rules = {name: control["rule"] for name, control in controls.items()}
        states = _paper_states(name, options.get("papier", ""), controls)
        purpose = f"dessiner « {name} » pour le papier"
        still = self._precomputer.ask("experiments:still", code, states, purpose=purpose)
        if still["failure"]:
            raise BuildError(f"Impossible de {purpose} :\n{explained(still['failure'])}")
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


def _paper_states(name: str, option: str, controls: dict[str, Any]) -> list[dict[str, Any]]:
    """From `papier="taux=0.1 | taux=0.3, pas=20"`. By default, the opening state alone."""
    try:
        states = list(map(_keywords, option.split("|")))
    except (SyntaxError, ValueError):
        raise BuildError(
            f'Dans la cellule « {name} », écrivez papier="taux=0.1 | taux=0.3, pas=20".'
        ) from None
    for key, value in (setting for state in states for setting in state.items()):
        if key not in controls or not _offers(controls[key], value):
            raise BuildError(
                f"La cellule « {name} » n’a pas de commande qui permette {key}={value!r}, que "
                f"demande son option papier. Commandes : {', '.join(controls) or 'aucune'}."
            )
    return states


def _keywords(text: str) -> dict[str, Any]:
    match ast.parse(f"dict({text})", mode="eval").body:
        case ast.Call(args=[], keywords=keywords):
            return {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in keywords}
    raise ValueError(text)


def _offers(control: dict[str, Any], value: object) -> bool:
    rule = control["rule"]
    if control["kind"] == "cases":
        return isinstance(value, list) and all(item in control["options"] for item in value)
    if "among" in rule:
        return value in rule["among"]
    kinds = int if rule.get("whole") else int | float
    return isinstance(value, kinds) and rule["low"] <= value <= rule["high"]


def _reworded(value: object, words: dict[str, str]) -> object:
    if isinstance(value, dict):
        return {words.get(key, key): _reworded(item, words) for key, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, words) for item in value]
    return words.get(value, value) if isinstance(value, str) else value
