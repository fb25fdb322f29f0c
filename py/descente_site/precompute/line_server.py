"""A program that answers each line with a line, and is replaced when it hangs or exits."""

import subprocess
import tempfile
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path

from descente_site.toolchain import ROOT, BuildError


class LineServer:
    def __init__(self, command: Sequence[str | Path]) -> None:
        self._command = command
        self._start()

    def _start(self) -> None:
        # A file, as a pipe that nobody reads would fill up.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            cwd=ROOT,
        )
        weakref.finalize(self, self._process.kill)

    def ask(self, line: str, purpose: str, timeout: float) -> str:
        """`purpose` completes « Impossible de … »."""
        if self._process.poll() is not None:
            self._start()
        process, late = self._process, threading.Event()
        assert process.stdout

        def give_up() -> None:
            late.set()
            process.kill()

        timer = threading.Timer(timeout, give_up)
        timer.start()
        try:
            print(line, file=process.stdin, flush=True)
            answer: str = process.stdout.readline()
        finally:
            timer.cancel()
        if answer.endswith("\n"):
            return answer
        process.wait()
        if late.is_set():
            raise BuildError(f"Impossible de {purpose} en moins de {timeout:g} secondes.")
        self._errors.seek(0)
        reason = self._errors.read().decode(errors="replace").strip()[-3000:]
        raise BuildError(f"Impossible de {purpose} :\n{reason}")
