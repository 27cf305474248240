"""One run of a command, within limits of time, memory and output."""

import os
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO

from pysolver.cli.processes import Supervisor, resident_bytes
from pysolver.judge.trial import Ask, Ending, Run

MOST_MEMORY = 2 * 2**30
_MOST_ERRORS = 64 * 2**20
_KEPT_ERRORS = 4000
_LOOK_EVERY = 0.004

_SIGNAL_CAUSES = {
    "SIGSEGV": "often an index outside an array, or endless recursion",
    "SIGABRT": "often an uncaught exception or a failed assertion",
    "SIGFPE": "often a division by zero",
}


@dataclass(frozen=True)
class Program:
    supervisor: Supervisor
    command: list[str]
    folder: Path | None = None

    def __call__(self, ask: Ask) -> Run:
        return self.run(ask.input, ask.seconds, ask.output_limit)

    def run(self, text: str, seconds: float, output_limit: int) -> Run:
        """The streams are files, not pipes, so that nothing that the program does can block us."""
        with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
            given.write(text.encode())
            given.seek(0)
            started = monotonic()
            try:
                child = self.supervisor.start(
                    self.command, stdin=given, stdout=output, stderr=errors, cwd=self.folder
                )
            except OSError as error:
                return Run("", "unjudged", cause=f"{self.command[0]}: {error.strerror or error}")
            try:
                ending, cause = _watch(
                    child,
                    started + seconds,
                    lambda: _size(output) > output_limit or _size(errors) > _MOST_ERRORS,
                )
                spent = monotonic() - started
            finally:
                self.supervisor.sweep()
            printed = _text(output, 0, output_limit)
            return Run(
                printed, ending, _text(errors, _size(errors) - _KEPT_ERRORS, _KEPT_ERRORS), cause, spent
            )


def _watch(
    child: "subprocess.Popen[bytes]", deadline: float, flooded: Callable[[], bool]
) -> tuple[Ending, str]:
    while True:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_LOOK_EVERY)
        if flooded():
            return "output-limit", ""
        if child.returncode is not None:
            return ("crash", _cause(child.returncode)) if child.returncode else ("finished", "")
        if resident_bytes(child.pid) > MOST_MEMORY:
            return "crash", f"it was stopped for using more than {MOST_MEMORY >> 30} GB of memory"
        if monotonic() > deadline:
            return "timeout", ""


def _cause(status: int) -> str:
    if status > 0:
        return f"exit status {status}"
    name = next((known.name for known in signal.Signals if known == -status), f"signal {-status}")
    return f"{name}, {_SIGNAL_CAUSES[name]}" if name in _SIGNAL_CAUSES else name


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes], start: int, length: int) -> str:
    file.seek(max(0, start))
    return file.read(length).decode(errors="replace")
