"""Functions, as their own source files have them, highlighted for reading."""

import inspect
from collections.abc import Callable

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer


def listing(function: Callable[..., object]) -> str:
    file = inspect.unwrap(function).__module__.replace(".", "/")
    return highlighted(inspect.getsource(function), f"{file}.py")


def highlighted(source: str, file: str = "") -> str:
    """Each line is an element that knows its indentation, so that it can wrap under itself."""
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True, classprefix="py-"))
    lines = "".join(
        f'<span class="line" style="--indent:{len(raw) - len(raw.lstrip())}">{html}\n</span>'
        for raw, html in zip(source.splitlines(), coloured.splitlines(), strict=True)
    )
    return f'<pre class="listing" data-file="{file}" translate="no">{lines}</pre>'
