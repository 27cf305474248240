"""Child processes that never outlive the command, however it ends."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)
]
_PR_SET_CHILD_SUBREAPER = 36


class Supervisor:
    """Runs one child at a time, in a process group of its own."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._older_children = _children()

    def start(self, command: list[str], **settings: Any) -> "subprocess.Popen[bytes]":
        self._child = subprocess.Popen(command, start_new_session=True, **settings)
        return self._child

    def sweep(self) -> None:
        """Ends the child and all that it started."""
        if self._child:
            _kill_group(self._child)
            self._child.wait()
            self._child = None
        # One that left the group has become our own child by now, and so will its children in turn.
        while strays := _children() - self._older_children:
            for stray in strays:
                try:
                    os.kill(stray, signal.SIGKILL)
                    os.waitpid(stray, 0)
                except OSError:
                    self._older_children.add(stray)


@contextmanager
def supervising() -> Iterator[Supervisor]:
    """Inside the block, a signal that ends us unwinds the stack first."""

    def leave(number: int, frame: FrameType | None) -> None:
        for ending in handlers:
            signal.signal(ending, signal.SIG_IGN)  # A second Ctrl-C must not cut the sweep short.
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    handlers = {ending: signal.getsignal(ending) for ending in _ENDINGS}
    handlers = {ending: handler for ending, handler in handlers.items() if handler != signal.SIG_IGN}
    supervisor = Supervisor()
    try:
        _adopt_orphans(True)
        for ending in handlers:
            signal.signal(ending, leave)
        yield supervisor
    finally:
        supervisor.sweep()
        _adopt_orphans(False)
        for ending, handler in handlers.items():
            signal.signal(ending, handler)


def resident_bytes(pid: int) -> int:
    """0 where the system does not tell."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def _kill_group(child: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if child.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(child.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def _adopt_orphans(adopt: bool) -> None:
    """On Linux, a descendant whose parent ends is then handed to us and not to init."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (adopt, 0, 0, 0)))


def _children() -> set[int]:
    with suppress(OSError):
        return set(map(int, Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()))
    return set()
