"""From dropping Moodle's zip of 35 students, with every exercise done, to the class's grid."""

import json
import tempfile
import time
import zipfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench import cells
from descente_site.toolchain import ROOT
from tools import browser
from tools.host import Host

STUDENTS = 35


def write(file: Path) -> int:
    """No two codes are alike, and one in four makes a known mistake. Returns how many pass."""
    [script] = (ROOT / "site").glob("assets/descente/catalogue.*.js")
    parts = json.loads(script.read_text(encoding="utf-8").partition("=")[2])
    exercises = {name: part for name, part in parts.items() if part["kind"] == "exercise"}
    passing = 0
    with zipfile.ZipFile(file, "w") as archive:
        for student in range(STUDENTS):
            work = {}
            for rank, (name, part) in enumerate(exercises.items()):
                mistakes = part["exercise"]["mistakes"]
                wrong = mistakes and (student + rank) % 4 == 0
                code = mistakes[0][1] if wrong else part["exercise"]["solution"]
                work[name] = {
                    "version": 1,
                    "code": f"import numpy as np\n{code}\n# {student}",
                    "starter": part["starter"],
                }
                passing += not wrong
            copy = {"format": "descente-travail", "version": 1, "cells": work}
            folder = f"Élève {student}_{student}_assignsubmission_file_"
            archive.writestr(f"{folder}/descente-travail.json", json.dumps(copy))
    return passing


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(ROOT / "site").running() as host,
        sync_playwright() as playwright,
    ):
        passing = write(file := Path(folder, "remises.zip"))
        page = browser.launch_full(playwright).new_page()
        page.goto(f"{host.url}bac-a-sable.html")
        page.wait_for_selector("[data-offline=ready]")
        page.reload()
        one_start = cells.run(page, "1")
        page.goto(f"{host.url}classe.html")
        page.wait_for_selector("[data-python=ready]")
        start = time.perf_counter()
        page.set_input_files("class-grid input", file)
        page.wait_for_selector("table.students", timeout=280_000)
        seconds = time.perf_counter() - start
        checked = page.locator("td[data-verdict]").count()
        assert page.locator("td[data-verdict=passed]").count() == passing
        print(f"{STUDENTS} students, {checked} exercises: {seconds:.1f} s (target: 30 s)")
        print(f"per student: {seconds / STUDENTS / one_start:.2f}× a return visit's first result")
