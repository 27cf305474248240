"""The runner's side of its keepers: one for each run that may go on at the same time."""

import os
import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock, Semaphore
from typing import TYPE_CHECKING

import psutil

if TYPE_CHECKING:
    from pysolver.runner.keeper import Job, Result

_HERE = Path(__file__).parent
_KEEPER = sys.executable, "-P", str(_HERE / "keeper.py")
_DEEP_STACK = () if sys.platform == "win32" else (sys.executable, "-IS", str(_HERE / "deep_stack.py"))
# With one hash seed, a Python program's sets have the same order in every run.
_ENVIRONMENT = {"ONLINE_JUDGE": "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
# The last makes Node read certificates at each start, which takes three times as long as the rest.
_UNWANTED = ("PYTHONUNBUFFERED", "PYTHONINSPECT", "PYTHONOPTIMIZE", "NODE_EXTRA_CA_CERTS")


class Closed(Exception):
    """The runner has been closed, as by Ctrl-C, while another thread was using it."""


class Keepers:
    def __init__(self, count: int, scratch: Path) -> None:
        self._scratch, self._places, self._lock = scratch, Semaphore(count), Lock()
        self._all: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []
        self._closed = False

    def run(
        self,
        words: Sequence[str],
        seconds: float,
        *,
        folder: Path | None = None,
        text: str = "",
        output_limit: int = 2**24,
        megabytes: int = 4096,
        files: Mapping[str, str] | None = None,
        collect: Sequence[str] = (),
        environment: Mapping[str, str] | None = None,
        warm: bool = False,
    ) -> "Result":
        job: Job = {
            "words": [*words],
            "warm": warm,
            "folder": str(folder) if folder else None,
            "environment": dict(environment or {}),
            "input": text.encode(errors="replace"),
            "files": {name: content.encode(errors="replace") for name, content in (files or {}).items()},
            "collect": [*collect],
            "seconds": seconds,
            "output_limit": output_limit,
            "memory": megabytes * 2**20,
        }
        with self._places:
            keeper = self._take()
            assert keeper.stdin and keeper.stdout
            with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
                data = pickle.dumps(job)
                keeper.stdin.write(len(data).to_bytes(8) + data)
                keeper.stdin.flush()
                result: Result = pickle.loads(keeper.stdout.read(int.from_bytes(keeper.stdout.read(8))))
                self._idle.append(keeper)
                return result
        if self._closed:
            raise Closed
        return {"not_started": "the process that watched it has died; the disk or the memory may be full"}

    def _take(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise Closed
            if self._idle:
                return self._idle.pop()
            keeper = subprocess.Popen(
                [*_DEEP_STACK, *_KEEPER, str(self._scratch), str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={name: value for name, value in os.environ.items() if name not in _UNWANTED}
                | _ENVIRONMENT,
                start_new_session=True,
            )
            self._all.append(keeper)
            return keeper

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for keeper in self._all:
            if sys.platform == "win32":
                # There a keeper gets no chance to clean up.
                with suppress(psutil.Error):
                    for child in psutil.Process(keeper.pid).children(recursive=True):
                        child.kill()
            keeper.terminate()
        for keeper in self._all:
            keeper.wait()
            for stream in filter(None, (keeper.stdin, keeper.stdout)):
                with suppress(OSError):
                    stream.close()
