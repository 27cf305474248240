"""Tells the words of a grid from the words that people write around it."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile

from pysolver.core.text import Span
from pysolver.puzzles.grid.forms.dialects import separator_of
from pysolver.puzzles.grid.forms.lines import MAX_TITLES
from pysolver.puzzles.grid.legend import SYMBOLS, spelling, wall_symbols
from pysolver.puzzles.grid.model import Query
from pysolver.puzzles.grid.sheet import PACKED, Dialect, characters

SIZE = re.compile(
    r'[\s"]*+([0-9]{1,9})(?:(?:\s*+([x×])\s*+|"?(?:\s*+[,;]\s*+|\s++)"?)([0-9]{1,9}))?[\s,;"]*+'
)
TWO_LETTERS = re.compile(r"[^\W\d]{2}")
YEAR = re.compile(r"(?:19|20)[0-9]{2}")
_WORD = re.compile(r'[^][\s,;"]+')
_NUMBER_LIKE = re.compile(r"[-+−–]?[0-9.,]*[0-9][0-9., ]*+(?:[eE][-+]?[0-9]+)?")
_UNDERLINE = re.compile(r"[-=_]{2,}")


class Vocabulary:
    """`last` is the text's last line, which is a row if any is."""

    def __init__(self, last: Span, query: Query) -> None:
        self._query, self._symbols = query, {*SYMBOLS, *wall_symbols(query.wall)}
        self._characters = {*"0123456789", *self._symbols}
        self._dialect = Dialect(separator_of([last], query))
        self._model, self._last_words = self._dialect.words(last), last.text[:400].split()

    def is_cell(self, word: str) -> bool:
        return spelling(word) in self._symbols or bool(_NUMBER_LIKE.fullmatch(word[:80]))

    def titles_in(self, rows: Sequence[Span]) -> list[Span]:
        titles = list(takewhile(self._is_title, rows[:MAX_TITLES]))
        pairs = enumerate(pairwise(titles), 1)
        return titles[: next((at for at, pair in pairs if self._is_row_below_header(*pair)), None)]

    def _is_row_below_header(self, above: Span, row: Span) -> bool:
        """A label and one slip can make half of a short row words."""
        if self._dialect.separator == PACKED or len(self._model) < 2:
            return False
        header, words = self._dialect.words(above), self._dialect.words(row)
        if not len(header) == len(words) == len(self._model):
            return False
        costs = words if self.is_cell(self._model[0]) else words[1:]
        # Below a title with as many words, a header of years has one such word too.
        numbers = [word for word in costs if self.is_cell(word)]
        return 0 < len(numbers) == len(costs) - 1 and not all(map(YEAR.fullmatch, numbers))

    def _known(self, word: str) -> list[bool]:
        return [spelling(character) in self._characters for character in characters(word)]

    def _is_title(self, row: Span) -> bool:
        """Mostly words. A row with one slip in it is no title, so that the slip is reported."""
        head = row.text[:400]
        words = [word[0] for word in islice(_WORD.finditer(head), 40)]
        if not words or SIZE.fullmatch(head):
            return False
        if len(words) == 1 and not self.is_cell(words[0]):
            known, last = self._known(words[0]), self._last_words
            is_word = words[0].isalpha() and len(set(words[0]) - self._characters) > 1
            fits_grid = len(last) == 1 and len(characters(last[0])) == len(known) > 1 and not is_word
            return 2 * sum(known) <= len(known) and not fits_grid
        strangers = [word for word in words if not (self.is_cell(word) or all(self._known(word)))]
        if self._is_like_last(row, strangers):
            return False
        surplus = 2 * len(strangers) - len(words)
        return surplus > 0 or (surplus == 0 and any(map(TWO_LETTERS.search, strangers)))

    def _is_like_last(self, row: Span, strangers: list[str]) -> bool:
        """As wide as the last line: a label and then costs, like it, or one unknown symbol repeated."""
        if self._dialect.separator == PACKED or len(self._model) < 2:
            return False
        words = self._dialect.words(row)
        if len(words) != len(self._model):
            return False
        if not self.is_cell(self._model[0]) and all(map(self.is_cell, words[1:])):
            return True
        is_symbol = strangers and not (TWO_LETTERS.search(strangers[0]) or _UNDERLINE.fullmatch(strangers[0]))
        return bool(is_symbol) and len(strangers) > len(set(strangers)) == 1 and self._query.header != "yes"
