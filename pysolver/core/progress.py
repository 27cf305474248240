"""How long work reports back, without knowing who listens."""

from collections.abc import Callable

REPORT_EVERY = 1 << 16
"""Cells that a search handles between two reports."""

Progress = Callable[[float], None]
"""Takes the part that is done, from 0 to 1."""


def unwatched(done: float) -> None:
    """The progress of work that nobody watches."""


def stage(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of `count` equal stages."""
    return lambda done: progress((index + done) / count)
