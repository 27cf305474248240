"""Edits made on the board, as changes to the text. What an edit does not touch stays as it was typed."""

from collections.abc import Iterable, Sequence

from pysolver.core.errors import InputError
from pysolver.core.grid import Cell
from pysolver.core.text import Span, edited
from pysolver.puzzles.rescue.model import MAX_CELLS, MAX_TIME, Level, Place, Readings
from pysolver.puzzles.rescue.reader import Extent
from pysolver.puzzles.rescue.scanner import Scanner


class LevelEditor:
    """Each method returns the whole new text."""

    def __init__(self, source: str | bytes, level: Level, extent: Extent) -> None:
        self._scan, self._level, self._extent = Scanner(source), level, extent
        self._text = self._scan.original

    def paint(self, cells: Iterable[Cell], time: int) -> str:
        if type(time) is not int or not 0 <= time <= MAX_TIME:
            raise InputError(f"a time must be a whole number from 0 to {MAX_TIME:,}")
        grid = self._level.grid
        indexes = sorted({y * grid.width + x for x, y in cells if (x, y) in grid})
        words = self._words(self._extent.times, indexes)
        return edited(self._text, [(word.start, word.end, str(time)) for word in words])

    def add_prisoner(self, place: Place) -> str:
        self._check_place(place)
        x, y = self._pair(len(self._level.prisoners))
        between, after = self._text[x.end : y.start], self._gap_before(x)
        return edited(self._text, [(x.start, x.start, f"{place[0]}{between}{place[1]}{after}")])

    def move_prisoner(self, index: int, place: Place) -> str:
        self._check_prisoner(index)
        self._check_place(place)
        x, y = self._pair(index)
        return edited(self._text, [(x.start, x.end, str(place[0])), (y.start, y.end, str(place[1]))])

    def remove_prisoner(self, index: int) -> str:
        self._check_prisoner(index)
        return edited(self._text, [(self._pair(index)[0].start, self._pair(index + 1)[0].start, "")])

    def resize(self, width: int, height: int, readings: Readings) -> str:
        """Cells keep their X and Y. New ones take 1 second, and prisoners left outside go."""
        if min(width, height) < 1 or width * height > MAX_CELLS:
            raise InputError(f"a level has from 1 to {MAX_CELLS:,} cells")
        order = 1 if readings.y_axis == "down" else -1
        kept = list(self._level.grid.rows())[::order][:height]
        rows = [[*row[:width], *[1] * (width - len(row))] for row in kept]
        rows += [[1] * width] * (height - len(rows))
        prisoners = [(x, y) for x, y in self._level.prisoners if x <= width and y <= height]
        lines: list[Sequence[int]] = [(height, width), *rows[::order], *prisoners, (0, 0)]
        # The gaps within and after the size show how this file parts its numbers and its lines.
        first, second, third = self._words(self._extent.header, range(3))
        between, line_end = self._text[first.end : second.start], self._text[second.end : third.start]
        level = line_end.join(between.join(map(str, line)) for line in lines)
        return edited(self._text, [(self._extent.header, self._extent.end, level)])

    def _check_prisoner(self, index: int) -> None:
        if not 0 <= index < len(self._level.prisoners):
            raise InputError(f"this level has no prisoner {index + 1}")

    def _check_place(self, place: Place) -> None:
        if (place[0] - 1, place[1] - 1) not in self._level.grid:
            raise InputError(f"{place[0]} {place[1]} is outside the grid")

    def _words(self, start: int, indexes: Iterable[int]) -> list[Span]:
        """The words with these rising indexes, counted from `start`."""
        self._scan.skip_to(start)
        words, passed = [], 0
        for index in indexes:
            self._scan.skip_words(index - passed)
            words.append(self._scan.word("a number"))
            passed = index + 1
        return words

    def _pair(self, index: int) -> list[Span]:
        """A prisoner's X and Y; the pair after the last prisoner is the `0 0`."""
        return self._words(self._extent.prisoners, (2 * index, 2 * index + 1))

    def _gap_before(self, word: Span) -> str:
        return self._text[len(self._scan.text[: word.start].rstrip()) : word.start]
