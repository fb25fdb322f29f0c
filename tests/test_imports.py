"""Imports go one way, toward `descente`."""

import ast

import pytest

from descente_site.toolchain import PYTHON_SOURCES

MAY_IMPORT = {
    "descente": set(),
    "atelier": {"descente"},
    "lecon": {"atelier", "descente"},
    "descente_site": {"atelier", "descente"},
}


def imported_packages(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(package):
    barred = MAY_IMPORT.keys() - MAY_IMPORT[package] - {package}
    files = sorted((PYTHON_SOURCES / package).rglob("*.py"))
    assert files
    assert [file for file in files if barred & set(imported_packages(file))] == []
