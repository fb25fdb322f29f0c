"""Predictions and quiz questions: a box whose list of answers becomes a small form.

Choices need no script. The stylesheet shows the explanation of whichever are checked.
"""

import hashlib
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from descente_site.toolchain import BuildError

# As many as site_js/prose/questions.css has rules for.
MOST_ANSWERS = 6
ANSWER = re.compile(r"\[([ xX])\] +(.*)", re.S)
GIVEN_ID = re.compile(r"\s*\{:? *#(\S*?) *\}\s*$")
VERDICTS = {
    "prediction": {True: "Bien vu !", False: "Eh non."},
    "question": {True: "Oui.", False: "Non."},
}


class Answer(NamedTuple):
    text: str
    right: bool
    why: str


class Questions(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # While "[x]" is still plain text: before pymdownx.tasklist (25) and inline markup (20).
        md.treeprocessors.register(_Boxes(md), "descente-questions", 27)


class _Boxes(Treeprocessor):
    def run(self, root: Element) -> None:
        names: set[str] = set()
        for box in list(root.iter("div")):
            kind = next((name for name in VERDICTS if name in box.get("class", "").split()), None)
            if kind and len(box) and box[-1].tag == "ul" and ANSWER.match(_text(box[-1][0])):
                _convert(box, kind, names)


def _text(item: Element) -> str:
    """A list item's own text, which Markdown wraps in a paragraph when the list has blank lines."""
    return ((item.text or "").strip() or item.findtext("p") or "").strip()


def _digest(source: str) -> str:
    """Placeholders are numbered from the top of the page, so they do not count."""
    words = HTML_PLACEHOLDER_RE.sub("", source).split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]


def _convert(box: Element, kind: str, names: set[str]) -> None:
    *statement, items = (child for child in box if child.get("class") != "admonition-title")
    wording = " ".join(text for part in statement for text in part.itertext())
    answers = [_answer(item, wording) for item in items]
    right = sum(answer.right for answer in answers)
    if not statement or not 2 <= len(answers) <= MOST_ANSWERS or not right:
        raise BuildError(
            f"La question « {wording} » doit avoir un énoncé et de 2 à {MOST_ANSWERS} réponses, "
            "dont au moins une marquée [x]."
        )
    name = _name(statement[-1], wording, names)
    names.add(name)
    box.set("id", name)
    statement[-1].set("id", f"{name}--enonce")
    box.remove(items)
    group = SubElement(box, "div", {"class": "answers", "aria-labelledby": f"{name}--enonce"})
    group.set("role", "radiogroup" if right == 1 else "group")
    if right > 1:
        box.insert(len(box) - 1, _paragraph("instruction", "Cochez toutes les bonnes réponses."))
    explanations = _explanations(box, kind, folded=right > 1)
    for answer in answers:
        label = SubElement(group, "label", {"class": "right"} if answer.right else {})
        control = "radio" if right == 1 else "checkbox"
        SubElement(label, "input", {"type": control, "name": name, "value": _digest(answer.text)})
        SubElement(label, "span").text = answer.text
        lead = VERDICTS[kind][answer.right]
        if right > 1:
            lead = f"{answer.text.rstrip('.')} : {'oui' if answer.right else 'non'}."
        explanations.append(_verdict("right" if answer.right else "wrong", lead, answer.why))
    if right > 1:
        explanations.append(_verdict("incomplete", "Il manque au moins une bonne réponse."))
        explanations.append(_verdict("complete", "Tout y est !"))
    if right > 1 or kind == "prediction":
        explanations.append(_paragraph("unanswered", "Choisissez une réponse."))


def _answer(item: Element, wording: str) -> Answer:
    match, why = ANSWER.match(_text(item)), item.find("ul/li")
    if not match or why is None:
        raise BuildError(
            f"Chaque réponse à « {wording} » commence par [ ] ou [x], et a son explication "
            "dans une sous-liste en retrait de quatre espaces."
        )
    return Answer(match[2], match[1] != " ", _text(why))


def _name(last: Element, wording: str, taken: set[str]) -> str:
    """Answers are saved under it: the `{ #name }` that ends the statement, or else a digest."""
    if given := GIVEN_ID.search(last.text or ""):
        last.text = given.string[: given.start()]
        if given[1] in taken or not re.fullmatch(r"[a-z][a-z0-9-]*", given[1]):
            raise BuildError(
                f"Le nom de question « {given[1]} » doit être unique dans la page, et s’écrire "
                "en minuscules sans accent, chiffres et traits d’union."
            )
        return given[1]
    name = f"q-{_digest(wording)}"
    twins = sum(other.startswith(name) for other in taken)
    return f"{name}-{twins + 1}" if twins else name


def _explanations(box: Element, kind: str, folded: bool) -> Element:
    holder = box
    if folded or kind == "prediction":
        holder = SubElement(box, "details", {"class": "plain check"})
        SubElement(holder, "summary").text = (
            "Vérifier ma prédiction, après l’expérience"
            if kind == "prediction"
            else "Vérifier ma réponse"
        )
    return SubElement(holder, "div", {"class": "explanations", "aria-live": "polite"})


def _paragraph(role: str, text: str) -> Element:
    paragraph = Element("p", {"class": role})
    paragraph.text = text
    return paragraph


def _verdict(role: str, lead: str, why: str = "") -> Element:
    paragraph = _paragraph(role, "")
    strong = SubElement(paragraph, "strong")
    strong.text, strong.tail = lead, why and f" {why}"
    return paragraph
