"""Signals that would end the command at once."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)
]


@contextmanager
def unwinding() -> Iterator[None]:
    """Inside the block, such a signal unwinds the stack first."""

    def leave(number: int, frame: FrameType | None) -> None:
        for ending in handlers:
            signal.signal(ending, signal.SIG_IGN)  # A second Ctrl-C must not cut the cleaning short.
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    handlers = {ending: signal.getsignal(ending) for ending in _ENDINGS}
    handlers = {ending: handler for ending, handler in handlers.items() if handler != signal.SIG_IGN}
    try:
        for ending in handlers:
            signal.signal(ending, leave)
        yield
    finally:
        for ending, handler in handlers.items():
            signal.signal(ending, handler)
