"""Predictions and quiz questions: a box whose list of answers becomes radio buttons.

They need no script. The stylesheet shows the explanation of whichever answer is checked.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from descente_site.toolchain import BuildError

# As many as site_js/prose/questions.css has rules for.
MOST_ANSWERS = 6
ANSWER = re.compile(r"\[([ xX])\] +(.*)", re.S)
VERDICTS = {
    "prediction": {True: "Bien vu !", False: "Eh non."},
    "question": {True: "Oui.", False: "Non."},
}


class Questions(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Before inline markup (20), while "[x]" is still plain text.
        md.treeprocessors.register(_Boxes(md), "descente-questions", 25)


class _Boxes(Treeprocessor):
    def run(self, root: Element) -> None:
        for number, box in enumerate(list(root.iter("div"))):
            kind = next((name for name in VERDICTS if name in box.get("class", "").split()), None)
            if kind and len(box) and box[-1].tag == "ul" and ANSWER.match(_text(box[-1][0])):
                _convert(box, kind, f"question-{number}")


def _text(item: Element) -> str:
    """A list item's own text, which Markdown wraps in a paragraph when the list has blank lines."""
    return ((item.text or "").strip() or item.findtext("p") or "").strip()


def _convert(box: Element, kind: str, name: str) -> None:
    *statement, items = (child for child in box if child.get("class") != "admonition-title")
    wording = " ".join(part.text or "" for part in statement)
    answers = [(ANSWER.match(_text(item)), item.find("ul/li")) for item in items]
    right = [match for match, _ in answers if match and match[1] != " "]
    if not statement or not 2 <= len(answers) <= MOST_ANSWERS or len(right) != 1:
        raise BuildError(
            f"La question « {wording} » doit avoir un énoncé et de 2 à {MOST_ANSWERS} réponses, "
            "dont une seule marquée [x]."
        )
    statement[-1].set("id", name)
    box.remove(items)
    group = SubElement(box, "div", {"class": "answers", "role": "radiogroup"})
    group.set("aria-labelledby", name)
    holder = box
    if kind == "prediction":
        holder = SubElement(box, "details", {"class": "plain check"})
        SubElement(holder, "summary").text = "Vérifier ma prédiction, après l’expérience"
    explanations = SubElement(holder, "div", {"class": "explanations", "aria-live": "polite"})
    for match, why in answers:
        if not match or why is None:
            raise BuildError(
                f"Chaque réponse à « {wording} » commence par [ ] ou [x], et a son explication "
                "dans une sous-liste en retrait de quatre espaces."
            )
        correct = match in right
        label = SubElement(group, "label", {"class": "right"} if correct else {})
        SubElement(label, "input", {"type": "radio", "name": name})
        SubElement(label, "span").text = match[2]
        explanation = SubElement(explanations, "p", {"class": "right" if correct else "wrong"})
        verdict = SubElement(explanation, "strong")
        verdict.text, verdict.tail = VERDICTS[kind][correct], f" {_text(why)}"
    if kind == "prediction":
        SubElement(explanations, "p", {"class": "unanswered"}).text = "Choisissez une réponse."
