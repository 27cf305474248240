"""Turning files, however they were saved, into clean text, and naming places in it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pysolver.core.errors import InputError

MAX_TEXT_BYTES = 128 * 2**20

# UTF-32's little-endian mark starts with UTF-16's, so it has to come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACES = "\v\f\x1a\x1c\x1d\x1e\x1f\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028", "\u2029")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_FILLED_LINE = re.compile(r"\S[^\n]*")
_WORD = re.compile(r"\S+")


def refuse_oversize(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_TEXT_BYTES >> 20} MB", 1, 1)


def clean(source: str | bytes) -> str:
    """The text with LF line ends, plain spaces and no invisible marks. Lines keep their numbers."""
    refuse_oversize(len(source))
    text = source if isinstance(source, str) else _decode(source)
    if "\0" in text:
        raise InputError("this is not a text file; save it as plain text or CSV", 1, 1)
    for odd, plain in ((_LINE_ENDS, "\n"), (_ODD_SPACES, " "), (_INVISIBLE, "")):
        for mark in odd:
            if mark[0] in text:
                text = text.replace(mark, plain)
    return text


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:64]
    if len(head) >= 2 and not any(head[1::2]):
        return data.decode("utf-16-le", "replace")
    if len(head) >= 2 and not any(head[::2]):
        return data.decode("utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def error_at(text: str, offset: int, message: str) -> InputError:
    """Readers keep only offsets; lines are counted here, when something is wrong."""
    return InputError(message, line_number(text, offset), offset - text.rfind("\n", 0, offset))


def line_number(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class Span(NamedTuple):
    """A line or a word, and its offset in the whole text."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def words(self) -> Iterator["Span"]:
        return (Span(word[0], self.start + word.start()) for word in _WORD.finditer(self.text))


def filled_lines(text: str, start: int = 0) -> Iterator[Span]:
    """The lines that are not blank, without the spaces around them."""
    return (Span(line[0].rstrip(), line.start()) for line in _FILLED_LINE.finditer(text, start))


def quoted(word: str) -> str:
    """A user's word, short and safe to print in a terminal."""
    return repr(word if len(word) <= 24 else word[:21] + "...")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def edited(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """The text with each (start, end, replacement) made. The stretches must not overlap."""
    pieces: list[str] = []
    kept_from = 0
    for start, end, replacement in sorted(changes, key=lambda change: change[:2]):
        pieces += text[kept_from:start], replacement
        kept_from = end
    return "".join(pieces) + text[kept_from:]
