"""Finds the grid in a text: below any titles, size line or header row, and right of any index column."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile

from pysolver.core.errors import InputError
from pysolver.core.text import Span, counted, error_at, line_number
from pysolver.puzzles.grid.dialects import mark_of, separator_of
from pysolver.puzzles.grid.legend import SYMBOLS
from pysolver.puzzles.grid.model import MAX_SIDE, Query
from pysolver.puzzles.grid.sheet import PACKED, SPACES, Dialect, Sheet

_MAX_HEADING_LINES = 1000
_FENCE = "```"  # Around a grid that was copied from Markdown.
_FILLED = re.compile(r'[^\s,;"]')
_WORD = re.compile(r'[^][\s,;"]+')
_NUMBER_LIKE = re.compile(r"[-+−–]?[0-9.,]*[0-9][0-9., ]*+(?:[eE][-+]?[0-9]+)?")
_TWO_LETTERS = re.compile(r"[^\W\d]{2}")
_SIZE = re.compile(
    r'[\s"]*+([0-9]{1,9})(?:(?:\s*+([x×])\s*+|"?(?:\s*+[,;]\s*+|\s++)"?)([0-9]{1,9}))?[\s,;"]*+'
)
_INDEX_NAMES = {"", "#", "id", "idx", "index", "no", "no.", "nr", "row", "y", "unnamed: 0"}


def filled_rows(text: str, start: int = 0) -> list[Span]:
    """The lines that hold more than separators, with their indentation."""
    rows: list[Span] = []
    while filled := _FILLED.search(text, start):
        start = text.rfind("\n", 0, filled.start()) + 1
        if len(rows) > MAX_SIDE + _MAX_HEADING_LINES:
            raise too_many_rows(text, start)
        end = text.find("\n", start)
        rows.append(Span(text[start:end] if end >= 0 else text[start:], start))
        start = rows[-1].end
    return [row for row in rows if not row.text.startswith(_FENCE)]


def too_many_rows(text: str, offset: int) -> InputError:
    return error_at(text, offset, f"the grid is past the limit of {MAX_SIDE:,} rows")


def find_sheet(text: str, query: Query) -> Sheet:
    return _Finder(text, query).sheet()


def _counts_up(words: Sequence[str], least: int) -> bool:
    """Whether the words are 0 1 2... or 1 2 3..., and at least `least` of them."""
    if len(words) < least or words[0] not in ("0", "1"):
        return False
    return all(word == str(number) for number, word in enumerate(words, int(words[0])))


class _Finder:
    """Takes lines off the top of `rows` until only the grid is left."""

    def __init__(self, text: str, query: Query) -> None:
        self.text, self.query, self.rows = text, query, filled_rows(text)
        self.symbols = {*SYMBOLS, *query.wall}
        self.characters = {*"0123456789", *self.symbols}
        self.notices: list[str] = []

    def sheet(self) -> Sheet:
        titles = self.take_titles()
        stated_rows, stated_columns = self.take_size()
        below_size = self.titles_in(self.rows[:-1])
        titles, self.rows = titles + below_size, self.rows[len(below_size) :]
        is_column = stated_columns and stated_columns.text == "1" and self.query.packed == "auto"
        separator = separator_of(self.rows, self.query)
        dialect = Dialect(SPACES if is_column and separator == PACKED else separator)
        labels = None
        if dialect.separator != PACKED:
            dialect = self.without_margin(dialect)
            labels = self.take_labels(dialect, titles, may_be_numbers=not stated_rows)
            dialect = self.without_index(dialect, labels)
        elif self.query.header == "yes" and not (stated_rows or titles) and len(self.rows) > 1:
            labels = self.rows.pop(0)
        if labels:
            self.notices.insert(0, f"Skipped the header row on line {self.line(labels)}.")
        if skipped := len(titles) - (labels in titles):
            self.notices.insert(0, f"Skipped {counted(skipped, 'title line')}.")
        mark, doubts = mark_of(self.text, self.rows, dialect, self.query)
        return Sheet(
            self.text,
            self.rows,
            dialect,
            mark,
            stated_rows=stated_rows,
            stated_columns=stated_columns,
            labels=labels,
            notices=(*self.notices, *doubts),
        )

    def line(self, row: Span) -> int:
        return line_number(self.text, row.start)

    def is_cell(self, word: str) -> bool:
        return word in self.symbols or bool(_NUMBER_LIKE.fullmatch(word[:80]))

    def is_title(self, row: Span) -> bool:
        """Mostly words. A row with one slip in it is no title, so that the slip is reported."""
        head = row.text[:400]
        words = [word[0] for word in islice(_WORD.finditer(head), 40)]
        if not words or _SIZE.fullmatch(head):
            return False
        if len(words) == 1 and not self.is_cell(words[0]):
            known = sum(character in self.characters for character in words[0])
            last = self.rows[-1].text[:400].split()
            fits_grid = len(last) == 1 and len(last[0]) == len(words[0]) and not words[0].isalpha()
            return 2 * known <= len(words[0]) and not fits_grid
        strangers = [word for word in words if not (self.is_cell(word) or self.characters.issuperset(word))]
        if self.has_row_label(row):
            return False
        surplus = 2 * len(strangers) - len(words)
        return surplus > 0 or (surplus == 0 and any(map(_TWO_LETTERS.search, strangers)))

    def has_row_label(self, row: Span) -> bool:
        """A label and then costs, like the last line. The label may be several words."""
        last = self.rows[-1]
        dialect = Dialect(separator_of([last], self.query))
        if dialect.separator == PACKED:
            return False
        words, model = dialect.words(row), dialect.words(last)
        return (
            len(words) == len(model) > 1 and not self.is_cell(model[0]) and all(map(self.is_cell, words[1:]))
        )

    def titles_in(self, rows: list[Span]) -> list[Span]:
        return list(takewhile(self.is_title, rows[:_MAX_HEADING_LINES]))

    def take_titles(self) -> list[Span]:
        if not self.rows:
            raise InputError("the input is empty; it should hold a grid of costs", 1, 1)
        titles = self.titles_in(self.rows)
        if len(titles) == len(self.rows):
            return []  # The reader then names the first word that is no cost.
        self.rows = self.rows[len(titles) :]
        return titles

    def take_size(self) -> tuple[Span, Span] | tuple[None, None]:
        """The stated rows and columns, in either order. The reader holds the grid to them."""
        first, below = self.rows[0], self.rows[1:]
        size = _SIZE.fullmatch(first.text)
        if not size or not below or self.query.header == "no":
            return None, None
        rows = Span(size[1], first.start + size.start(1))
        columns = Span(size[3], first.start + size.start(3)) if size[3] else rows
        below = below[len(self.titles_in(below[:-1])) :]
        dialect = Dialect(separator_of(below, self.query))
        height, width = len(below), len(dialect.words(below[0]))
        stated = int(rows.text), int(columns.text)
        may_be_row = not size[3] if dialect.separator == PACKED else not size[2]
        if may_be_row and len(dialect.words(first)) == width:
            if not self.is_size_and_no_row(stated, height, width):
                return None, None
        elif dialect.separator == PACKED and not size[3] and stated[0] not in (height, width):
            return None, None  # More likely a packed row of the wrong length.
        else:
            self.notices.append(f"Read line {self.line(first)} as the size.")
        self.rows = self.rows[1:]
        swapped = stated[0] != height and (stated[1] == height or stated[0] == width != stated[1])
        return (columns, rows) if swapped else (rows, columns)

    def is_size_and_no_row(self, stated: tuple[int, int], height: int, width: int) -> bool:
        """For a first line that is as long as the rows below. '1 2' above '3 4' is taken for a row."""
        if stated not in ((height, width), (width, height)):
            return False
        if self.query.header == "yes":
            return True
        is_size = stated == (height, width) and height > 1
        reading = "the size; if it is a row, use --header no"
        if not is_size:
            reading = "a row; if it is the size, use --header yes"
        self.notices.append(f"Read line {self.line(self.rows[0])} as {reading}.")
        return is_size

    def without_margin(self, dialect: Dialect) -> Dialect:
        """Skips the columns at the left that are empty in every row."""
        if dialect.separator == SPACES:
            return dialect
        blanks = f' "{dialect.separator}'
        margin = min(
            row.text.count(dialect.separator, 0, len(row.text) - len(row.text.lstrip(blanks)))
            for row in self.rows
        )
        return replace(dialect, skipped=margin)

    def take_labels(self, dialect: Dialect, titles: list[Span], may_be_numbers: bool) -> Span | None:
        """The header row: the last title if it has a word for each column, or a row that counts them."""
        width = len(dialect.words(self.rows[-1]))
        if titles and width > 1 and len(dialect.words(titles[-1])) in (width, max(2, width - 1)):
            return titles[-1]
        if len(self.rows) < 2 or self.query.header == "no" or not may_be_numbers:
            return None
        words = dialect.words(self.rows[0])
        if self.query.header == "yes":
            return self.rows.pop(0)
        if len(words) == width and not self.is_cell(words[0]) and _counts_up(words[1:], 1):
            below = dialect.words(self.rows[1])
            if not words[0] or (below and self.is_cell(below[0])) or _counts_up(words[1:], 3):
                return self.rows.pop(0)
        if len(words) == width - 1 and _counts_up(words, 2) and self.first_column_counts(dialect, 1):
            return self.rows.pop(0)
        if _counts_up(words, 3):
            self.notices.append(
                f"Read line {self.line(self.rows[0])} as costs; if it numbers the columns, use --header yes."
            )
        return None

    def first_column(self, dialect: Dialect, start: int = 0) -> list[str]:
        heads = (Span(row.text[: 200 + dialect.skipped], 0) for row in self.rows[start:])
        return [next(iter(dialect.words(head)), "") for head in heads]

    def first_column_counts(self, dialect: Dialect, start: int) -> bool:
        column = self.first_column(dialect, start)
        return _counts_up(column, 1) or _counts_up(column[::-1], 1)

    def without_index(self, dialect: Dialect, labels: Span | None) -> Dialect:
        width = len(dialect.words(self.rows[0]))
        if width < 2 or self.query.index == "no":
            return dialect
        if self.query.index == "auto" and not self.has_index(dialect, labels, width):
            if _counts_up(self.first_column(dialect), 2 if labels else 3):
                self.notices.append(
                    "Read the first column as costs; if it numbers the rows, use --index yes."
                )
            return dialect
        self.notices.append("Skipped the index column; if it holds costs, use --index no.")
        return replace(dialect, skipped=dialect.skipped + 1)

    def has_index(self, dialect: Dialect, labels: Span | None, width: int) -> bool:
        column = self.first_column(dialect)
        # Rows may be lettered A, B, C, D, E, and the last two are also goals.
        named = [word for word in column if word and not self.is_cell(word)]
        if 2 * len(named) > len(column) and len(set(column)) == len(column) >= (1 if labels else 2):
            return True
        if not labels:
            return False
        corner, *others = dialect.words(labels)
        if len(others) == width - 1 and not corner:
            return True
        names_index = corner.lower() in _INDEX_NAMES or (not self.is_cell(corner) and _counts_up(others, 1))
        return (len(others) == width - 2 or names_index) and self.first_column_counts(dialect, 0)
