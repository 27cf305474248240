"""A spreadsheet's header row and index column."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from pysolver.core.text import Span, line_number, quoted
from pysolver.puzzles.grid.forms.titles import TWO_LETTERS, YEAR
from pysolver.puzzles.grid.model import Query
from pysolver.puzzles.grid.sheet import Dialect

_INDEX_NAMES = {"id", "idx", "index", "no", "no.", "nr", "row", "unnamed: 0", "name", "site", "year", "label"}
_CORNER_NAMES = {"city", "country", "county", "date", "location", "place", "region", "state", "station"}
_SHORT_INDEX_NAMES = {"", "#", "y"}
_TOTALS = {"total", "totals", "sum", "mean", "average"}
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?")


def _counts_up(words: Sequence[str], least: int) -> bool:
    """Whether the words are 0 1 2... or 1 2 3..., and at least `least` of them."""
    if len(words) < least or words[0] not in ("0", "1"):
        return False
    return all(word == str(number) for number, word in enumerate(words, int(words[0])))


def are_years(words: Sequence[str]) -> bool:
    return all(map(YEAR.fullmatch, words)) and _are_in_order(words, 2)


def _step_evenly(words: Sequence[str]) -> bool:
    if len(words) < 3 or not all(word.isascii() and word.isdigit() and len(word) < 20 for word in words):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(words)}
    return len(steps) == 1 and 0 not in steps


def _are_in_order(words: Sequence[str], least: int) -> bool:
    if len(words) < least or not all(map(_PLAIN_NUMBER.fullmatch, words)):
        return False
    values = list(map(float, words))
    return sorted(set(values)) in (values, values[::-1])


def _follows(label: str, before: str) -> bool:
    """As 'b' follows 'a', and 'Row 2' follows 'Row 1'."""
    return bool(label) and label[:-1] == before[:-1] and ord(label[-1]) == ord(before[-1]) + 1


def _shape(label: str) -> str:
    """Labels of one series share it: 'a' and 'b', 'Row 1' and 'Row 12', 'north' and 'south'."""
    if re.search("[0-9]", label):
        return re.sub("[0-9]+", "0", label)
    return "letter" if len(label) == 1 else "lower" if label.islower() else "word"


class Labels:
    """Takes the header off `rows`, and the index off `dialect`. Every doubt goes into `notices`."""

    def __init__(
        self, text: str, rows: list[Span], dialect: Dialect, query: Query, is_cell: Callable[[str], bool]
    ) -> None:
        self.text, self.rows, self.dialect, self.query, self.is_cell = text, rows, dialect, query, is_cell
        self.header: Span | None = None
        self.notices: list[str] = []
        self._first, self._last_label = rows[0], self._first_column(-1)[0]

    def take_header(self, titles: Sequence[Span], may_be_numbers: bool) -> None:
        """The last title if it has a word for each column, or else a first row that labels them."""
        width, line = len(self.dialect.words(self.rows[-1])), line_number(self.text, self.rows[0].start)
        if (
            titles
            and width > 1
            and len(words := self.dialect.words(titles[-1])) in (width, max(2, width - 1))
        ):
            self.header = titles[-1]
            if len(set(words)) == 1 and self.query.header == "auto" and TWO_LETTERS.search(words[0]):
                self.notices.append(f"If {quoted(words[0])} in the header is a wall, name it with --wall.")
        elif len(self.rows) < 2 or self.query.header == "no" or not may_be_numbers:
            return
        elif self.query.header == "yes":
            self.header = self.rows.pop(0)
        elif self._labels_columns(words := self.dialect.words(self.rows[0]), width):
            self.header = self.rows.pop(0)
            if words[0] and not self.is_cell(words[0]) and not self.is_cell(self._first_column()[0]):
                self.notices.append(f"If line {line} holds costs, use --header no.")
        elif _counts_up(words, 3) or are_years(words) or (_counts_up(words[1:], 3) and words[0].isalpha()):
            self.notices.append(f"Read line {line} as costs; if it numbers the columns, use --header yes.")
        elif words and not self.is_cell(words[0]) and len(set(words)) == len(words):
            self.notices.append(f"Read line {line} as costs; if it labels the columns, use --header yes.")

    def _labels_columns(self, words: Sequence[str], width: int) -> bool:
        if len(words) == width - 1:
            return (_counts_up(words, 2) or are_years(words)) and self._first_column_is_index(1)
        if len(words) != width or width < 2 or self.is_cell(corner := words[0]):
            return False
        numbers, below = words[1:], self._first_column(1)
        if len(set(numbers)) < len(numbers):
            return False
        if not corner:
            return _counts_up(numbers, 1) or are_years(numbers) or self._first_column_is_index(1)
        if all(map(self.is_cell, below)):
            # One odd letter among numbers is more likely a slip in a cost.
            are_axes = _are_in_order(numbers, 3) and _are_in_order(below, 2)
            is_heading = TWO_LETTERS.search(corner) and (are_axes or self._is_heading(corner, numbers))
            return _counts_up(numbers, 1) or bool(is_heading)
        shapes = set(map(_shape, below))
        if _follows(below[0], corner):
            return False
        is_unlike = len(shapes) == 1 and _shape(corner) not in shapes
        return is_unlike or self._is_heading(corner, numbers) or _counts_up(numbers, 3)

    def _is_heading(self, corner: str, numbers: Sequence[str]) -> bool:
        names_axes = corner.lower() in _INDEX_NAMES | _CORNER_NAMES or "\\" in corner or "/" in corner
        below = self.dialect.words(self.rows[1])[1:]
        stands_out = (_step_evenly(numbers) and not _step_evenly(below)) or (
            all(map(YEAR.fullmatch, numbers)) and len(numbers) > 1 and not any(map(YEAR.fullmatch, below))
        )
        return names_axes or are_years(numbers) or stands_out

    def _first_column(self, start: int = 0) -> list[str]:
        heads = (Span(row.text[: 200 + self.dialect.skipped], 0) for row in self.rows[start:])
        return [next(iter(self.dialect.words(head)), "") for head in heads]

    def _first_column_is_index(self, start: int) -> bool:
        column = self._first_column(start)
        return (
            _counts_up(column, 1)
            or _counts_up(column[::-1], 1)
            or are_years(column)
            or self._are_names(column)
        )

    def _are_names(self, column: Sequence[str]) -> bool:
        # Rows may be lettered A, B, C, D, E, and the last two are also goals.
        named = [word for word in column if word and not self.is_cell(word)]
        return 2 * len(named) > len(column) == len(set(column))

    def take_index(self) -> None:
        width, column = len(self.dialect.words(self.rows[0])), self._first_column()
        if width < 2 or self.query.index == "no":
            return
        if self.query.index == "yes" or self._has_index(column, width):
            self.notices.append("Skipped the index column; if it holds costs, use --index no.")
            self.dialect = replace(self.dialect, skipped=self.dialect.skipped + 1)
        elif (
            _counts_up(column, 2 if self.header else 3)
            or are_years(column)
            or (self.header and _step_evenly(column))
            or self.header == self._first
        ):
            self.notices.append("Read the first column as costs; if it numbers the rows, use --index yes.")

    def note_totals(self) -> None:
        lasts = {"row": self._last_label}
        if self.header:
            lasts["column"] = "".join(self.dialect.words(self.header)[-1:])
        self.notices += (
            f"Read the {line} {quoted(label)} as costs; remove it if it is not."
            for line, label in lasts.items()
            if label.lower() in _TOTALS
        )

    def _has_index(self, column: Sequence[str], width: int) -> bool:
        if self._are_names(column) and (self.header or len(column) > 1):
            return True
        if not self.header:
            return False
        corner, *others = self.dialect.words(self.header)
        if len(others) == width - 2:
            return self._first_column_is_index(0)
        if len(others) == width - 1 and not corner:
            return True
        # A word in the corner of a header of numbers cannot label a column as they do.
        stands_apart = (
            self.header == self._first and not self.is_cell(corner) and all(map(self.is_cell, others))
        )
        are_keys = 1 < len(column) == len(set(column)) and all(map(str.isdigit, column))
        if (stands_apart and TWO_LETTERS.search(corner)) or (corner.lower() in _INDEX_NAMES and are_keys):
            return True
        may_name_index = corner.lower() in _INDEX_NAMES | _SHORT_INDEX_NAMES
        is_odd_one = not self.is_cell(corner) and _counts_up(others, 1)
        return (may_name_index or is_odd_one) and self._first_column_is_index(0)
