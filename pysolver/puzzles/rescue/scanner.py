"""Reads whole numbers from text, a few or a row at a time, and knows where it stands."""

import json
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.text import Span, clean, error_at, quoted
from pysolver.puzzles.rescue.model import MAX_TIME

_SEPARATORS = '\t,;"'
_CHUNK = 4096
_WORD = re.compile(r"\S+")
_FILLED = re.compile(r"\S")
# "3.0" is how a spreadsheet may write 3, but "3.000" could be three thousand.
_WHOLE = re.compile(r"\+?0*([0-9]+)(?:\.00?)?")
_NEGATIVE = re.compile(r"[-−–][0-9.]*[0-9]")
_FRACTION = re.compile(r"\+?[0-9]*\.[0-9]+")
_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


class Scanner:
    """`text` has spaces for all separators, and the same offsets as `original`."""

    def __init__(self, source: str | bytes) -> None:
        self.original = self.text = clean(source)
        for separator in _SEPARATORS:
            self.text = self.text.replace(separator, " ")
        self.offset = self.last_end = 0
        self.skip_to(0)

    def skip_to(self, offset: int) -> None:
        """Stand on the first word from `offset` on."""
        filled = _FILLED.search(self.text, offset)
        self.last_end, self.offset = offset, filled.start() if filled else len(self.text)

    def at_end(self) -> bool:
        return self.offset == len(self.text)

    def starts_line(self) -> bool:
        return self.text.find("\n", self.last_end, self.offset) >= 0

    def line_end(self) -> int:
        end = self.text.find("\n", self.offset)
        return end if end >= 0 else len(self.text)

    def words(self, start: int, end: int) -> Iterator[Span]:
        return (Span(word[0], word.start()) for word in _WORD.finditer(self.text, start, end))

    def rest_of_line(self, most: int) -> list[Span]:
        return list(islice(self.words(self.offset, self.line_end()), most))

    def error(self, offset: int, message: str) -> InputError:
        return error_at(self.text, offset, message)

    def ended(self, message: str) -> InputError:
        """An error just after the last word of the input."""
        return self.error(len(self.text.rstrip()), message)

    def number(self, what: str) -> int:
        word = _WORD.match(self.text, self.offset)
        if not word:
            raise self.ended(f"the input ends where {what} should be")
        self.skip_to(word.end())
        return self.value(Span(word[0], word.start()), what)

    def value(self, word: Span, what: str) -> int:
        if whole := _WHOLE.fullmatch(word.text) if len(word.text) <= 64 else None:
            if int(whole[1]) <= MAX_TIME:
                return int(whole[1])
        elif _NEGATIVE.fullmatch(word.text[:64]):
            raise self.error(word.start, f"{what} cannot be negative, and this is {quoted(word.text)}")
        elif _FRACTION.fullmatch(word.text[:64]):
            raise self.error(
                word.start, f"{what} must be a whole number, not fractional: {quoted(word.text)}"
            )
        elif not (word.text.isascii() and word.text.isdigit()):
            raise self.error(word.start, f"{what} must be a whole number, and this is {quoted(word.text)}")
        raise self.error(word.start, f"{quoted(word.text)} is past the limit of {MAX_TIME:,} for {what}")

    def times(self, most: int, end: int) -> "list[bytes | array[int]]":
        """Up to `most` times that stand before `end`, in pieces; long runs never become one list of words."""
        pieces: list[bytes | array[int]] = []
        while most and self.offset < end:
            stop = end
            if end - self.offset > 2 * most or end - self.offset > 16 * _CHUNK:
                stop = self._end_of_words(min(most, _CHUNK), end)
            pieces.append(self.times_between(self.offset, stop))
            most -= len(pieces[-1])
            self.skip_to(stop)
        return pieces

    def _end_of_words(self, count: int, end: int) -> int:
        run = re.compile(rf"\S+(?:\s+\S+){{0,{count - 1}}}").match(self.text, self.offset, end)
        return run.end() if run else end

    def times_between(self, start: int, end: int) -> "bytes | array[int]":
        """Tries two C-level readings of clean text, then goes word by word, which finds any fault."""
        data = self.text[start:end].rstrip().encode("ascii", "replace").replace(b"\n", b" ")
        if data[::2].isdigit() and not data[1::2].strip(b" "):
            return data[::2].translate(_DIGIT_VALUES)
        if not data.translate(None, b"0123456789 "):
            # JSON's reader is the fastest way from digits to numbers. It refuses leading zeros.
            with suppress(ValueError, OverflowError):
                spaced_once = b" ".join(data.split()) if b"  " in data else data
                return array("I", json.loads(b"[%s]" % spaced_once.replace(b" ", b",")))
        return array("I", [self.value(word, "a time") for word in self.words(start, end)])


def joined(pieces: "list[bytes | array[int]]") -> "bytes | array[int]":
    """All the times in one run: bytes if they are all small, whatever way they were written."""
    if all(isinstance(piece, bytes) or max(piece) < 256 for piece in pieces):
        return b"".join(piece if isinstance(piece, bytes) else bytes(iter(piece)) for piece in pieces)
    times = array("I")
    for piece in pieces:
        times.extend(piece)
    return times
