import base64
import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atelier.classroom import files
from atelier.classroom.report import report

# As release 0.3.1 exported it.
VERSION_1 = """{"format": "descente-travail", "version": 1, "cells": {
  "e.md#ex": {"version": 1, "code": "c", "starter": "s", "earlier": ["e"], "passed": "c"}}}"""
PARTS = {
    "i.md#p": {"kind": "prediction", "title": "Monte ?", "choices": {"a": "Oui", "b": "Non"}}
    | {"right": ["a"]},
    "i.md#m": {"kind": "question", "title": "Lesquels ?", "choices": {"a": "m", "b": "b", "c": "x"}}
    | {"right": ["a", "b"]},
    "i.md#n": {"kind": "question", "title": "Combien ?", "number": [-1234.5, 0.1]},
    "e.md#ex": {"kind": "exercise", "title": "Prédire", "starter": "s"}
    | {"exercise": {"mistakes": [["Il manque b.", ""]]}},
    "unused.md#n": {"kind": "question", "title": "Et ici ?", "number": [0, 0]},
}


def handed_in(student, answers=None, code="c", **more):
    def given(value):
        return {"value": value, "at": 1}

    return json.dumps(
        {"format": "descente-travail", "version": 2, "student": student, "lesson": "now"}
        | {"cells": {"e.md#ex": {"version": 1, "code": code, "starter": "s", "passed": code}}}
        | {"challenges": {"i.md#applet-taux": {"version": 1, "won": {"slow": "Ralentissez."}}}}
        | {
            "answers": {
                f"i.md#{name}": {"version": 1, "first": given(first), "last": given(last)}
                for name, (first, last) in (answers or {}).items()
            }
        }
        | more
    ).encode()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def read(name, content):
    return files.read(name, base64.b64encode(content).decode())


def reported(copies):
    """Here the code "c" passes, and any other makes the known mistake."""

    def outcomes(copy):
        return {
            name: {"code": code, "passed": code == "c", "message": "", "mistake": 0}
            for name in copy["cells"].keys() & PARTS.keys()
            for code in copy["cells"][name]["codes"][:1]
        }

    return report([(copy, outcomes(copy)) for copy in copies], PARTS, "now")


def class_of(*contents):
    return reported(
        read("a.zip", zipped({f"{n}.json": c for n, c in enumerate(contents)}))["copies"]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_export_opens_under_its_files_name(encoding):
    [copy] = read("Léa.json", VERSION_1.encode(encoding))["copies"]
    [row] = reported([copy])["rows"]
    assert (row["student"], row["passed"], row["notes"]) == ("Léa", 1, [])


def test_moodles_zip_names_its_students_and_each_bad_file_alone_is_refused():
    reading = read(
        "devoir.zip",
        zipped(
            {
                "Zoé Côté_12_assignsubmission_file_/descente-travail.json": VERSION_1,
                "Ali B_13_assignsubmission_file_a.zip": zipped({"x.json": handed_in("Zoé")}),
                "Éva_14_assignsubmission_file_/coupé.json": handed_in("Éva")[:-9],
                "__MACOSX/._x.json": b"\0",
                "photo.png": b"\x89PNG",
                "futur.json": handed_in("F", version=3),
                "profond.json": b"[" * 10**6 + b"descente-travail",
                "gros.json": b" " * (files.LARGEST_COPY + 1),
                "cassé.zip": zipped({"a": "b"})[:-30],
            }
        ),
    )
    rows = reported(reading["copies"])["rows"]
    assert [(row["student"], row["notes"]) for row in rows] == [
        ("Ali B", ["Le fichier est signé «\xa0Zoé\xa0»."]),
        ("Zoé Côté", []),
    ]
    causes = ["abîmé", "ne vient pas", "plus récente", "abîmé", "dépasse 20", "archive est incomp"]
    assert [c in why for c, (_, why) in zip(causes, reading["refused"], strict=True)] == [True] * 6


def test_the_limit_on_files_is_exact():
    members = {f"{n}.json": VERSION_1 for n in range(files.MOST_FILES)}
    assert len(reported(read("a.zip", zipped(members))["copies"])["rows"]) == files.MOST_FILES
    [(_, why)] = read("a.zip", zipped(members | {"x": ""}))["refused"]
    assert "plus de 1\xa0000" in why


def test_answers_are_marked_again_and_the_commonest_errors_come_first():
    result = class_of(
        handed_in("A", {"p": (["b"], ["a"]), "m": (["b", "a"],) * 2, "n": (["−1 234,55"],) * 2}),
        handed_in("B", {"p": (["b"], ["b"]), "m": (["a"], ["a"]), "n": (["nan"],) * 2}, "# rien"),
        handed_in("C", {"p": (["a"], ["b"]), "m": (["gone"], ["a"])}, "pass"),
    )
    assert [{n[-1]: m["state"] for n, m in row["marks"].items()} for row in result["rows"]] == [
        {"x": "passed", "p": "mended", "m": "right", "n": "right"},
        {"x": "failed", "p": "wrong", "m": "wrong", "n": "wrong"},
        {"x": "failed", "p": "wrong"},
    ]
    assert [(e["text"], e["count"], e["among"]) for e in result["wrong_answers"]] == [
        ("«\xa0Non\xa0»", 2, 3),
        ("seulement «\xa0m\xa0»", 1, 2),
        ("«\xa0nan\xa0»", 1, 2),
    ]
    assert [(e["text"], e["count"]) for e in result["mistakes"]] == [("Il manque b.", 2)]
    assert [(c["label"], c["good"], c["done"]) for c in result["columns"]] == [
        ("E1", 1, 3),
        ("P1", 1, 3),
        ("Q1", 1, 2),
        ("Q2", 1, 2),
    ]
    assert [len(row["notes"]) for row in result["rows"]] == [0, 1, 3]


def test_namesakes_shared_work_and_other_versions_are_named():
    rows = class_of(
        handed_in("Zoé", {"p": (["a"], ["a"])}),
        handed_in("ZOE", lesson="before"),
        handed_in("Ali", {"p": (["a"], ["a"])}),
    )["rows"]
    assert [row["notes"] for row in rows] == [
        ["Travail identique à celui de Zoé."],
        ["Une autre copie porte ce nom.", "Travail identique à celui de Ali."],
        ["La copie vient d’une autre version de la leçon.", "Une autre copie porte ce nom."],
    ]


@given(st.text(min_size=1) | st.sampled_from(["=1+1", "+A1", "-2", "@x", "\t=1", '";=1', "1/2"]))
def test_any_name_stays_one_text_cell_of_the_csv(name):
    text = class_of(handed_in(name, {"p": (["b"], ["a"])}))["csv"]
    head, line = csv.reader(io.StringIO(text.encode().decode("utf-8-sig")), delimiter=";")
    assert text.startswith("\ufeffNom;")
    assert line[0][0].isalpha() or line[0][0] == "'"
    assert (len(head), line[1:11]) == (len(line), ["1", "0", "1", "1", "0", "1", "", "", "", ""])


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("junk", [None, -1, 1e999, "\ud800", [], {}, [[]], {"a": None}, True])
def test_junk_in_any_field_is_read_or_refused_and_never_breaks_the_report(junk):
    file = json.loads(handed_in("A", {"p": (["a"], ["b"]), "n": (["1"], ["2"])}))
    for holder, key in list(places(file)):
        before, holder[key] = holder[key], junk
        reading = read("a.json", json.dumps(file).encode())
        holder[key] = before
        assert len(reading["copies"]) + len(reading["refused"]) == 1
        json.dumps(reported(reading["copies"]), ensure_ascii=False, allow_nan=False).encode()


@given(st.data())
def test_a_zip_damaged_anywhere_never_raises(data):
    content = bytearray(zipped({"é.json": handed_in("A"), "b.json": VERSION_1}))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    reading = read("a.zip", content)
    assert reading["copies"] or reading["refused"]
