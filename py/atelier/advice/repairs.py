"""Mend what French habits and word processors put into code. Strings and comments stay."""

import re
from collections.abc import Callable
from typing import TypedDict

# Python's own tokenizer stops at the first of the characters that this module looks for.
TEXT = re.compile(
    r"""\#[^\n]*
    | (?P<fence>'{3}|"{3}) (?:\\.|.)*? (?P=fence)
    | (?P<quote>['"]) (?:\\.|[^\\\n])*? (?P=quote)
    | [‘’] (?P<single>[^\n]*?) [‘’] (?!\w)
    | [“”] (?P<double>[^\n]*?) [“”]
    | « [ \u00a0\u202f]? (?P<french>[^\n]*?) [ \u00a0\u202f]? »""",
    re.S | re.X,
)
SPACES = "\u00a0\u202f\u2009\u2007"
SIGNS = {
    "−": "-",
    "\u2013": "-",
    "\u2014": "-",
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
HIDDEN = "\0"
Rule = tuple[str, Callable[[re.Match[str]], str], str]


class Repair(TypedDict):
    line: int
    causes: list[str]
    code: str


def _decimal_comma(match: re.Match[str]) -> str:
    """`1,5` is left alone wherever it can sensibly be two numbers."""
    before = match.string[: match.start()]
    statement = before.rpartition("\n")[2]
    outside_brackets = sum(map(before.count, "([{")) == sum(map(before.count, ")]}"))
    meant = (
        re.fullmatch(r"0+[1-9]\d*", match[2])
        or (re.search(r"[(,]\s*\w+\s*=\s*-?$", statement) and not outside_brackets)
        or (outside_brackets and not re.search(r",|\b(return|in|yield)\b", statement))
    )
    return f"{match[1]}.{match[2]}" if meant else match[0]


RULES: tuple[Rule, ...] = (
    (
        rf"(?<=\d)[ {SPACES}](?=\d{{3}}\b)",
        lambda _: "",
        "En Python, un nombre s’écrit sans espace : `100000`.",
    ),
    (
        f"[{SPACES}]",
        lambda _: " ",
        "Le code contient une espace insécable, sans doute venue d’un copier-coller. "
        "Elle ressemble à une espace ordinaire, mais Python la refuse.",
    ),
    (
        "[\u200b\ufeff\u00ad]",
        lambda _: "",
        "Le code contient un caractère invisible, sans doute venu d’un copier-coller.",
    ),
    (
        f"[{''.join(SIGNS)}]",
        lambda sign: SIGNS[sign[0]],
        "Python ne lit pas les signes typographiques comme `−` ou `×` : écrivez `-` et `*`.",
    ),
    (
        r"(?<![\w.])(?<!\d,)(\d+),(\d+)(?![\d.]|,\d)",
        _decimal_comma,
        "En Python, un nombre décimal prend un point : `0.01`. La virgule sépare deux valeurs.",
    ),
    (
        r"\^(?= *(?:\d+(?:\.\d+)?|\(1/2\))(?!\w))|[²³]",
        lambda sign: {"^": "**", "²": "**2", "³": "**3"}[sign[0]],
        "En Python, la puissance s’écrit `**`, comme dans `x**2`. Python ne lit pas `²`, et "
        "`^` fait un tout autre calcul.",
    ),
)
QUOTES = "Python ne lit pas les guillemets typographiques : écrivez `'` ou `\"` autour d’un texte."


def propose(code: str) -> Repair | None:
    """The mended code, what was wrong with it, and the first line that changes."""
    texts, causes = [], []

    def hide(text: re.Match[str]) -> str:
        curly = text["single"] or text["double"] or text["french"]
        if text[0][0] in "#'\"":
            texts.append(text[0])
        else:
            causes.append(QUOTES)
            texts.append('"' + (curly or "").replace('"', '\\"') + '"')
        return HIDDEN

    if HIDDEN in code:
        return None
    bare = TEXT.sub(hide, code)
    for pattern, replacement, cause in RULES:
        if (changed := re.sub(pattern, replacement, bare)) != bare:
            bare = changed
            causes.append(cause)
    if not causes:
        return None
    mended = "".join(
        part + text for part, text in zip(bare.split(HIDDEN), [*texts, ""], strict=True)
    )
    lines = zip(code.split("\n"), mended.split("\n"), strict=True)
    line = next(rank for rank, (old, new) in enumerate(lines, 1) if old != new)
    return {"line": line, "causes": list(dict.fromkeys(causes)), "code": mended}
