import asyncio
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import descente
from atelier import cell
from atelier.output import HEAD_CHARACTERS, TAIL_CHARACTERS, Transcript


@pytest.fixture
def run(tmp_path):
    (tmp_path / "data.txt").write_text("original")

    def run(code):
        chunks = []
        failure = asyncio.run(cell.run(code, tmp_path, lambda *chunk: chunks.append(chunk)))
        return "".join(text for _, text, _ in chunks), failure

    return run


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("", ""),
        ("print(1)\n'é' * 2", "1\n'éé'\n"),
        ("x = 3", ""),
        ("0", "0\n"),
        ("import sys; print('oh', file=sys.stderr)", "oh\n"),
        ("import asyncio\nawait asyncio.sleep(0)\nawait asyncio.sleep(0, 7)", "7\n"),
        ("if __name__ == '__main__': print('main')", "main\n"),
        ("import pickle\nclass A: pass\ntype(pickle.loads(pickle.dumps(A()))) is A", "True\n"),
        ("print(1); raise SystemExit; print(2)", "1\n"),
    ],
)
def test_output(run, code, output):
    assert run(code) == (output, None)


@pytest.mark.parametrize(
    ("code", "line", "message"),
    [
        ("x = 1\nif x\n    pass", 2, "SyntaxError"),
        ("def f():\n    return 1 / 0\nf()", 2, "ZeroDivisionError"),
        ("import descente\n\ndescente.ajuster([], [])", 3, "x est vide"),
        ("def f(): f()\nf()", 1, "RecursionError"),
        ("raise KeyboardInterrupt", 1, "KeyboardInterrupt"),
        ("import sys\nsys.exit('non')", 2, "SystemExit: non"),
        ("input('Nom ? ')", 1, "ne fonctionne pas ici"),
        ("raise ValueError('x' * 10**7)", 1, "ValueError: xxx"),
    ],
)
def test_errors_point_at_the_students_line(run, code, line, message):
    _, failure = run(code)
    assert failure["line"] == line
    assert message in failure["message"]
    assert ".py" not in failure["message"]
    assert len(failure["message"]) < 10_000


def test_a_run_leaves_nothing_behind(run):
    before = np.mean, math.pi, descente.gradient, len
    _, failure = run(
        "import builtins, math, numpy, descente\n"
        "kept = 1\n"
        "open('data.txt', 'w').close()\n"
        "numpy.mean = math.pi = builtins.len = None\n"
        "del descente.gradient"
    )
    assert failure is None
    assert (np.mean, math.pi, descente.gradient, len) == before
    assert "NameError" in run("kept")[1]["message"]
    assert run("import pathlib; pathlib.Path('data.txt').read_text()") == ("'original'\n", None)


@given(st.lists(st.tuples(st.text(max_size=4), st.integers(0, 9000)), max_size=8))
def test_a_transcript_keeps_the_start_and_the_end_and_counts_the_rest(writes):
    chunks = []
    transcript = Transcript(lambda *chunk: chunks.append(chunk))
    for text, times in writes:
        transcript.add("stdout", text * times)
    transcript.send_tail()

    whole = "".join(text * times for text, times in writes)
    head = "".join(text for kind, text, _ in chunks if kind == "stdout")
    *_, (_, tail, omitted) = [("tail", "", 0), *(c for c in chunks if c[0] == "tail")]
    assert head == whole[:HEAD_CHARACTERS]
    assert tail == whole[HEAD_CHARACTERS:][-TAIL_CHARACTERS:]
    assert len(head) + omitted + len(tail) == len(whole)
