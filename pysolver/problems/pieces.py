"""The stretches that shrinking tries to cut from a list."""

from collections.abc import Iterator

_MOST_PIECES = 32


def pieces(length: int, level: int) -> Iterator[range]:
    """Level 1 is halves, level 2 quarters, and so on. Fine cuts wait until the whole is short."""
    size, coarser = -(-length // 2**level), -(-length // 2 ** (level - 1))
    if length and (size < coarser or level == 1):
        yield from (range(max(0, stop - size), stop) for stop in range(length, 0, -size))


LEVELS = range(1, _MOST_PIECES.bit_length() + 1)
