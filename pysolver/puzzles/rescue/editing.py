"""Edits made on the board, as changes to the text. What an edit does not touch stays as it was typed."""

from collections.abc import Iterable, Sequence
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.grid import Cell, Grid
from pysolver.core.text import Span
from pysolver.puzzles.rescue.model import MAX_CELLS, MAX_TIME, Level, Place, Readings
from pysolver.puzzles.rescue.reader import Extent
from pysolver.puzzles.rescue.scanner import Scanner
from pysolver.puzzles.rescue.writer import level_text


class LevelEditor:
    """Each method returns the whole new text."""

    def __init__(self, source: str | bytes, level: Level, extent: Extent) -> None:
        self._scan, self._level, self._extent = Scanner(source), level, extent
        self._text = self._scan.original

    def paint(self, cells: Iterable[Cell], time: int) -> str:
        if not 0 <= time <= MAX_TIME:
            raise InputError(f"a time must be from 0 to {MAX_TIME:,}")
        grid = self._level.grid
        words = self._scan.words(self._extent.times, self._extent.prisoners)
        changes, passed = [], 0
        for index in sorted({y * grid.width + x for x, y in cells if (x, y) in grid}):
            word = next(islice(words, index - passed, None))
            changes.append((word.start, word.end, str(time)))
            passed = index + 1
        return self._changed(changes)

    def add_prisoner(self, place: Place) -> str:
        x, y = self._pair(len(self._level.prisoners))
        between, after = self._text[x.end : y.start], self._gap_before(x)
        return self._changed([(x.start, x.start, f"{place[0]}{between}{place[1]}{after}")])

    def move_prisoner(self, index: int, place: Place) -> str:
        return self._changed(
            [(w.start, w.end, str(n)) for w, n in zip(self._pair(index), place, strict=True)]
        )

    def remove_prisoner(self, index: int) -> str:
        return self._changed([(self._pair(index)[0].start, self._pair(index + 1)[0].start, "")])

    def resize(self, width: int, height: int, readings: Readings) -> str:
        """Cells keep their X and Y. New ones take 1 second, and prisoners left outside go."""
        if min(width, height) < 1 or width * height > MAX_CELLS:
            raise InputError(f"a level has from 1 to {MAX_CELLS:,} cells")
        order = 1 if readings.y_axis == "down" else -1
        rows = [[*row[:width], *[1] * (width - len(row))] for row in self._level.grid.rows()][::order][
            :height
        ]
        rows += [[1] * width] * (height - len(rows))
        grid = Grid(width, height, [time for row in rows[::order] for time in row])
        level = Level(grid, [(x, y) for x, y in self._level.prisoners if x <= width and y <= height])
        end = self._pair(len(self._level.prisoners))[1].end
        return self._changed([(self._extent.header, end, level_text(level).rstrip())])

    def _pair(self, index: int) -> tuple[Span, Span]:
        """A prisoner's X and Y; the pair after the last prisoner is the `0 0`."""
        x, y = islice(self._scan.words(self._extent.prisoners, self._extent.end), 2 * index, 2 * index + 2)
        return x, y

    def _gap_before(self, word: Span) -> str:
        return self._text[len(self._scan.text[: word.start].rstrip()) : word.start]

    def _changed(self, changes: Sequence[tuple[int, int, str]]) -> str:
        pieces: list[str] = []
        kept_from = 0
        for start, end, replacement in changes:
            pieces += self._text[kept_from:start], replacement
            kept_from = end
        return "".join(pieces) + self._text[kept_from:]
