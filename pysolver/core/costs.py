"""Gathering a grid's costs quickly, in as little memory as they allow."""

import json
import struct
import sys
from array import array
from binascii import unhexlify
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_TABBED = bytes(9 if byte == 32 else byte if 48 <= byte < 58 else ord("?") for byte in range(256))
"""A space becomes a tab, and all but digits a question mark."""
_PADDING_AS_ZEROS = bytes.maketrans(b" ", b"0")
_PAIR_VALUES = bytes((pair >> 4) + 10 * (pair & 15) for pair in range(256))
_SAMPLE = 500
"""This many characters tell whether the numbers are long."""

Numbers: TypeAlias = "bytes | array[int] | list[int]"


def plain_numbers(text: str) -> "Numbers | None":
    """Whole numbers between spaces or line ends, read at C speed. None if the text needs a closer look."""
    data = text.rstrip().encode("ascii", "replace").replace(b"\n", b" ")
    if len(data) >= _SAMPLE and 8 * (spaces := data.count(b" ", 0, _SAMPLE)) > _SAMPLE > 5 * spaces:
        if numbers := _long_numbers(data):
            return numbers
    elif data[::2].isdigit() and not data[1::2].strip(b" "):
        return data[::2].translate(_DIGIT_VALUES)
    if data.translate(None, b"0123456789 "):
        return None
    # JSON's reader is the fastest way from digits to Python's numbers. It refuses leading zeros.
    return _json_list(data.replace(b" ", b",")) or _json_list(b",".join(data.split()))


def _long_numbers(data: bytes) -> "array[int] | None":
    """Numbers of up to seven digits, one space apart, with no object made for each.

    Written backwards and set at tab stops, each has eight digits, units first. As hexadecimal, those are four
    bytes of two digits, which one big integer joins up for all the numbers at once.
    """
    columns = (data[::-1].translate(_TABBED) + b"\t").expandtabs(8)
    if b"?" in columns or b" " in columns[::8] or columns[7::8].strip() or sys.byteorder != "little":
        return None
    count = len(columns) // 8
    pairs = unhexlify(columns.translate(_PADDING_AS_ZEROS)).translate(_PAIR_VALUES)
    packed, (low_bytes, low_halves) = int.from_bytes(pairs, "little"), _lower_parts(count)
    packed -= (packed >> 8 & low_bytes) * (2**8 - 100)
    packed -= (packed >> 16 & low_halves) * (2**16 - 10_000)
    numbers = array("I", packed.to_bytes(4 * count, "little"))
    numbers.reverse()
    return numbers


@lru_cache(maxsize=1)
def _lower_parts(count: int) -> tuple[int, int]:
    return int.from_bytes(b"\0\xff\0\xff" * count), int.from_bytes(b"\0\0\xff\xff" * count)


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

    def extend(self, more: Numbers) -> None:
        costs = self._costs
        try:
            if isinstance(more, array):
                # A bytearray would take an array's raw bytes.
                costs.extend(more if isinstance(costs, array) else more.tolist())
            elif isinstance(costs, array):
                costs.frombytes(struct.pack(f"{len(more)}I", *more))  # Twice as quick as `fromlist`.
            else:
                costs.extend(more)
        except (ValueError, struct.error):
            self._costs = array("I", iter(costs)) if isinstance(costs, bytearray) else list(costs)
            self.extend(more)

    def finished(self) -> Numbers:
        return bytes(self._costs) if isinstance(self._costs, bytearray) else self._costs
