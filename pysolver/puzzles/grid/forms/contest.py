"""A contest's input: many cases, each a size and then its rows.

Contests differ in how the cases end and in how a size is written. Each pair is tried on the whole file.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice, product, tee
from typing import Literal, get_args

from pysolver.core.errors import InputError
from pysolver.core.text import Span, counted, error_at, quoted
from pysolver.puzzles.grid.forms.lines import MAX_TITLES, each_row
from pysolver.puzzles.grid.model import MAX_CASE_ROWS, MAX_CASES, MAX_CELLS, Query, size_past_limit
from pysolver.puzzles.grid.sheet import PACKED, SPACES, Dialect, Sheet

Ending = Literal["counted", "until-zero", "until-end"]
_ENDINGS: dict[Ending, str] = {
    "counted": "after their count",
    "until-zero": "up to a size of 0",
    "until-end": "up to the end",
}
_NUMBERS = re.compile(r'[\s"]*+(-1|[0-9]{1,9})(?:(?:\s*+[x×]\s*+|[\s,;"]++)(-1|[0-9]{1,9}))?[\s,;"]*+')
_WORDY = re.compile(r"[^\W\dA-Z_]{2}|[A-Z]{2}[^\W\dSDEGX]|\A\s*+[-=#]++\s*+\Z")
_LONGEST_SIZE = 200_000
_DIALECTS = [Dialect(separator) for separator in (SPACES, PACKED, ",", ";")]


@dataclass(frozen=True)
class _SizeStyle:
    name: str
    shape: str
    lines: int
    per_line: int
    is_width_first: bool = False


_STYLES = (
    _SizeStyle("each with its side first", "a number, its side", 1, 1),
    _SizeStyle("each with its rows and columns first", "its rows and columns", 1, 2),
    _SizeStyle("each with its width and height first", "its width and height", 1, 2, True),
    _SizeStyle("each with its rows and its columns on two lines", "its rows, then its columns", 2, 1),
    _SizeStyle("each with its width and its height on two lines", "its width, then its height", 2, 1, True),
)


@dataclass(frozen=True)
class Cases:
    ending: Ending
    description: str
    sheets: list[Sheet]


def find(text: str, query: Query) -> list[Cases]:
    """Every reading that accounts for the whole text. Raises if there is none, yet it is plainly cases."""
    found, failures = [], list[tuple[tuple[int, int], InputError]]()
    endings = [ending for ending in get_args(Ending) if query.form in ("auto", ending)]
    attempts = list(product(endings, _STYLES))
    for (ending, style), lines in zip(attempts, tee(_below_titles(text), len(attempts)), strict=True):
        walk = _Walk(text, lines, query, style)
        try:
            walk.cases(ending)
        except _MisfitError as misfit:
            if walk.is_plainly_cases or query.form != "auto":
                failures.append(((walk.rows_read, misfit.offset), error_at(text, misfit.offset, str(misfit))))
            continue
        # One grid below one line with its size is a table, whose reader knows more about such a line.
        if walk.size_lines > 1 or query.form != "auto":
            description = f"{counted(len(walk.sheets), 'case')} {_ENDINGS[ending]}, {style.name}"
            found.append(Cases(ending, description, walk.sheets))
    if failures and not found:
        raise max(failures, key=lambda failure: failure[0])[1]
    return found


class _MisfitError(Exception):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


def _below_titles(text: str) -> Iterator[Span]:
    rows = enumerate(each_row(text))
    return (row for _, row in dropwhile(lambda r: r[0] < MAX_TITLES and _WORDY.search(r[1].text[:400]), rows))


class _Walk:
    """One pass down the text, with one idea of how a size is written."""

    def __init__(self, text: str, lines: Iterator[Span], query: Query, style: _SizeStyle) -> None:
        self.text, self.query, self.style, self.lines = text, query, style, lines
        self.line = next(self.lines, None)
        self.sheets: list[Sheet] = []
        self.size_lines = self.rows_read = self.cells = self.widest = 0
        self.dialects = [d for d in _DIALECTS if query.packed != ("no" if d.separator == PACKED else "yes")]

    @property
    def is_plainly_cases(self) -> bool:
        """A table has one line of numbers above its rows at most."""
        return self.size_lines > 1 and self.widest > 1

    def cases(self, ending: Ending) -> None:
        if ending == "counted":
            [count] = self.numbers(1, "the number of cases")
            promise = f"the first number promises {counted(int(count.text), 'case')}"
            while len(self.sheets) < int(count.text):
                if not self.line:
                    raise self.misfit(f"{promise}, but the input ends after {len(self.sheets):,}")
                self.case()
            if self.line:
                raise self.misfit(f"{promise}, but more input follows")
        elif ending == "until-zero":
            while not self.takes_zero():
                self.case()
            if self.line:
                raise self.misfit("a size of 0 has ended the cases, but more input follows")
        else:
            while self.line:
                self.case()
        if not self.sheets:
            raise self.misfit("the input holds no case")

    def misfit(self, message: str) -> _MisfitError:
        return _MisfitError(self.line.start if self.line else len(self.text.rstrip()), message)

    def numbers(self, count: int, wanted: str) -> list[Span]:
        line = self.line
        if not line:
            raise self.misfit(f"the input ends where {wanted} should be")
        match = _NUMBERS.fullmatch(line.text) if len(line.text) < _LONGEST_SIZE else None
        if not match or match.lastindex != count:
            raise self.misfit(f"expected {wanted}, but found {quoted(line.text.strip())}")
        self.line, self.size_lines = next(self.lines, None), self.size_lines + 1
        return [Span(match[group], line.start + match.start(group)) for group in range(1, count + 1)]

    def takes_zero(self) -> bool:
        """The end may be one 0 or two, however the sizes are written. Some contests write -1."""
        taken = 0
        while self.line and taken < self.style.lines and (match := _NUMBERS.fullmatch(self.line.text)):
            if int(match[1]) > 0 or int(match[2] or 0) > 0:
                break
            self.numbers(match.lastindex or 1, "0")
            taken += 1
        return taken > 0

    def case(self) -> None:
        name, style = f"case {len(self.sheets) + 1}", self.style
        wanted = f"the size of {name} ({style.shape})"
        size = [number for _ in range(style.lines) for number in self.numbers(style.per_line, wanted)]
        stated_rows, stated_columns = (size[-1], size[0]) if style.is_width_first else (size[0], size[-1])
        height, width = int(stated_rows.text), int(stated_columns.text)
        if min(height, width) < 1:
            raise _MisfitError(size[0].start, f"{name} needs at least 1 row and 1 column")
        dialect = self.dialect(name, width)
        self.widest, self.cells = max(self.widest, width), self.cells + width * height
        if excess := size_past_limit(width, height) or self.past_limit(height):
            raise _MisfitError(size[0].start, excess)
        rows = list(islice(self.rows(name, dialect, width), height))
        if len(rows) < height:
            raise self.misfit(f"the input ends after {len(rows):,} of the {height:,} rows of {name}")
        self.sheets.append(
            Sheet(self.text, rows, dialect, stated_rows=stated_rows, stated_columns=stated_columns)
        )

    def past_limit(self, height: int) -> str | None:
        totals = (
            (len(self.sheets) + 1, MAX_CASES, "cases"),
            (self.rows_read + height, MAX_CASE_ROWS, "rows in all"),
            (self.cells, MAX_CELLS, "cells in all"),
        )
        return next(
            (f"the input is past the limit of {most:,} {what}" for n, most, what in totals if n > most), None
        )

    def dialect(self, name: str, width: int) -> Dialect:
        """The one that cuts the first row into as many cells as the size says."""
        if not self.line:
            raise self.misfit(f"the input ends where the rows of {name} should be")
        for dialect in self.dialects:
            words = dialect.words(self.line)
            strays = " \t,;" if dialect.separator == PACKED else " \t"
            if len(words) == width and set(strays).isdisjoint("".join(words)):
                return dialect
        raise self.misfit(
            f"the size of {name} says {counted(width, 'column')}, and this row does not have them"
        )

    def rows(self, name: str, dialect: Dialect, width: int) -> Iterator[Span]:
        while row := self.line:
            if (found := len(dialect.words(row))) != width:
                stated = counted(width, "column")
                raise self.misfit(
                    f"this row of {name} has {counted(found, 'cell')}, but its size says {stated}"
                )
            self.line, self.rows_read = next(self.lines, None), self.rows_read + 1
            yield row
