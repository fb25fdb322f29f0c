"""Where Python in a page cannot do what it does on a computer, it says so."""

import re

from tests.browser.student import Cell
from tests.browser.waits import open_ready

DEEP = """import sys
from functools import cache
sys.setrecursionlimit(100_000)
@cache
def f(n):
    return n if n < 2 else f(n - 1) + f(n - 2)
print(f(100) % 1000)
f(30_000)"""
PLAIN_LOCALE = """import calendar, locale
saved = locale.setlocale(locale.LC_ALL)
for name in ("C", "POSIX", "", locale.getlocale(), saved):
    locale.setlocale(locale.LC_ALL, name)
print(calendar.LocaleTextCalendar().formatmonthname(2024, 3, 0), locale.getpreferredencoding())"""


def test_each_lack_is_named_in_french(new_page, problems):
    open_ready(page := new_page(locale="fr-FR"), "bac-a-sable.html")
    cell = Cell(page)

    for asking in ("np.seterr(all='raise')\nif 1:", "with np.errstate(divide='warn'):"):
        text = cell.run(f"import numpy as np\n{asking} print(np.ones(1) / 0)")
        assert "NumPy ne peut signaler" in text
        assert "[inf]" in text
    quiet = "import numpy as np\nwith np.errstate(all='ignore'): print(np.ones(1) / 0)"
    assert cell.run(quiet) == "[inf]\n"

    for name in ("'fr_FR.UTF-8'", "'fr_CA'", "('de_DE', 'UTF-8')"):
        text = cell.run(f"import locale\nlocale.setlocale(locale.LC_ALL, {name})", until="error")
        assert "locale.Error" in text
        assert "pas de réglages régionaux" in text
    assert cell.run(PLAIN_LOCALE).lower() == "march 2024 utf-8\n"

    text = cell.run("from zoneinfo import ZoneInfo\nZoneInfo('America/Toronto')", until="error")
    assert "Ce fuseau horaire n’est pas disponible" in text
    assert "pyodide" not in text.lower()

    text = cell.run(DEEP, until="error")
    assert "75" in text
    assert "plus d’appels que le navigateur" in text
    assert "appels" not in cell.run("import os; os._exit(0)", until="error")
    expected = "exit\\(0|fatal|call stack|too much recursion"
    problems[:] = [text for text in problems if not re.search(expected, text)]
