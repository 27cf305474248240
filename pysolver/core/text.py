"""Turning files, however they were saved, into clean text, and naming places in it."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from pysolver.core.errors import InputError

MAX_TEXT_BYTES = 128 * 2**20

# An encoding that fits wins over all of a later rank, and within a rank the library's score decides.
# Its own `best()` is tuned to prose: it takes a small maze for UTF-16, and short UTF-8 for Korean.
_RANKS = (
    ("utf_8", "utf_16", "utf_32"),
    ("cp1252", "cp949", "cp1250"),
    ("latin_1",),
    ("utf_16_le", "utf_16_be"),
)
_ENCODINGS = {name: rank for rank, names in enumerate(_RANKS) for name in names}
_NOT_TEXT = "this is not a text file; save it as plain text or CSV"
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
    text = source if isinstance(source, str) else decode(source)
    if "\0" in text:
        raise InputError(_NOT_TEXT, 1, 1)
    for odd, plain in ((_LINE_ENDS, "\n"), (_ODD_SPACES, " "), (_INVISIBLE, "")):
        for mark in odd:
            if mark[0] in text:
                text = text.replace(mark, plain)
    return text


def decode(data: bytes) -> str:
    """A file's text, whatever it was saved in. Raises InputError if it is not text."""
    from charset_normalizer import from_bytes  # Here, since text typed into the page never needs it.

    data = data.removeprefix(BOM_UTF8)
    matches = from_bytes(data, steps=16, threshold=inf, cp_isolation=list(_ENCODINGS))
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    for name in sorted(filter(mess.__contains__, _ENCODINGS), key=lambda n: (_ENCODINGS[n], mess[n])):
        if "\0" not in (text := data.decode(name)):
            return text
    raise InputError(_NOT_TEXT, 1, 1)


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
