import re
import textwrap

import pytest
from markdown import markdown

from descente_site.markdown.questions import Questions
from descente_site.toolchain import BuildError


def question(*answers, statement="Laquelle ?"):
    items = "\n".join(f"- {answer}\n    - Parce que." for answer in answers)
    return "!!! question\n\n" + textwrap.indent(f"{statement}\n\n{items}\n\n", "    ")


def convert(text):
    extensions = ["admonition", "attr_list", "pymdownx.superfences", "pymdownx.tasklist"]
    return markdown(text, extensions=[*extensions, Questions()])


def ids(text):
    return re.findall(r'class="admonition question" id="(.*?)"', convert(text))


def test_an_id_and_the_keys_of_the_answers_survive_changes_to_the_page():
    statement = "Que vaut `a` ?\n\n```\na = 1\n```\n\nChoisissez."
    before = question("[x] Un", "[ ] Deux", statement=statement)
    after = "```\nb = 2\n```\n\n" + question("[x] a", "[ ] b")
    after += question("[ ] Trois", "[ ] Deux", "[x] Un", statement=statement)
    assert ids(before) == ids(after)[1:]
    keys = [set(re.findall(r'value="(\w+)"><span>(\w+)', convert(text).replace(" /", "")))
            for text in (before, after)]  # fmt: skip
    assert len(keys[0]) == 2
    assert keys[0] < keys[1]


def test_questions_with_the_same_statement_have_different_ids():
    assert len(set(ids(3 * question("[x] a", "[ ] b")))) == 3


def test_an_author_may_name_a_question_once():
    named = question("[x] a", "[ ] b", statement="Laquelle ?\n{ #mon-choix }")
    assert ids(named) == ["mon-choix"]
    assert "Laquelle ?</p>" in convert(named)
    with pytest.raises(BuildError, match="unique"):
        convert(2 * named)


def test_task_lists_do_not_give_the_answer_away():
    page = convert(question("[x] a", "[ ] b"))
    assert page.count('type="radio"') == 2
    assert "checked" not in page


def test_several_right_answers_become_check_boxes():
    page = convert(question("[x] a", "[ ] b", "[x] c"))
    assert page.count('type="checkbox"') == 3
    assert "Vérifier ma réponse" in page
