"""The text being read: its numbers, its errors, and where it passes the judge's limits."""

import re
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.text import Span, clean, error_at, line_number, quoted

_DIGITS = re.compile(r"\+?([0-9]+)")
_NEGATIVE = re.compile(r"[-−–][0-9]+")


def first_words(line: Span, most: int) -> list[Span]:
    return list(islice(line.words(), most))


class InputText:
    def __init__(self, source: str | bytes) -> None:
        self.text = clean(source)
        self._warnings: dict[str, str] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._warnings.values())

    def warn(self, topic: str, offset: int, message: str) -> None:
        """Only the first warning on a topic is kept, as a large input would have thousands."""
        if topic not in self._warnings:
            line = line_number(self.text, offset)
            self._warnings[topic] = f"Warning: line {line} is outside the judge's limits: {message}."

    def error(self, offset: int, message: str) -> InputError:
        return error_at(self.text, offset, message)

    def ended(self, message: str) -> InputError:
        """An error just after the last word of the input."""
        return self.error(len(self.text.rstrip()), message)

    def number(self, word: Span, what: str, limit: int) -> int:
        whole = _DIGITS.fullmatch(word.text)
        if not whole:
            rule = "cannot be negative" if _NEGATIVE.fullmatch(word.text) else "must be a whole number"
            raise self.error(word.start, f"{what} {rule}, and this is {quoted(word.text)}")
        digits = whole[1].lstrip("0") or "0"
        if len(digits) > len(str(limit)) or int(digits) > limit:
            raise self.error(word.start, f"{quoted(word.text)} is past the limit of {limit:,} for {what}")
        return int(digits)
