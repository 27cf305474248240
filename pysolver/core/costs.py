"""Gathering a grid's costs quickly, in as little memory as they allow."""

import json
import struct
from array import array
from contextlib import suppress

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


def plain_numbers(text: str) -> bytes | list[int] | None:
    """Whole numbers between spaces or line ends, read at C speed. None if the text needs a closer look."""
    data = text.rstrip().encode("ascii", "replace").replace(b"\n", b" ")
    if data[::2].isdigit() and not data[1::2].strip(b" "):
        return data[::2].translate(_DIGIT_VALUES)
    if not data.translate(None, b"0123456789 "):
        # JSON's reader is the fastest way from digits to numbers. It refuses leading zeros.
        return _json_list(data.replace(b" ", b",")) or _json_list(b",".join(data.split()))
    return None


def _json_list(items: bytes) -> list[int] | None:
    with suppress(ValueError):
        numbers: list[int] = json.loads(b"[%s]" % items)
        return numbers
    return None


class Costs:
    """A growing run of costs: a byte each while they all fit one, then four bytes, then a list."""

    def __init__(self) -> None:
        self._costs: bytearray | array[int] | list[int] = bytearray()

    def __len__(self) -> int:
        return len(self._costs)

    def extend(self, more: bytes | list[int]) -> None:
        costs = self._costs
        try:
            if isinstance(costs, array):
                costs.frombytes(struct.pack(f"{len(more)}I", *more))  # Twice as quick as `fromlist`.
            else:
                costs.extend(more)
        except (ValueError, struct.error):
            self._costs = array("I", iter(costs)) if isinstance(costs, bytearray) else list(costs)
            self.extend(more)

    def finished(self) -> "bytes | array[int] | list[int]":
        return bytes(self._costs) if isinstance(self._costs, bytearray) else self._costs
