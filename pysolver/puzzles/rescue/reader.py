"""Text to levels. Every fault is reported at its place, with its likely cause."""

import re
from dataclasses import dataclass
from itertools import islice

from pysolver.core.costs import Costs
from pysolver.core.errors import InputError
from pysolver.core.grid import Grid
from pysolver.core.text import counted, filled_lines
from pysolver.puzzles.rescue import input_errors
from pysolver.puzzles.rescue.input_errors import Size
from pysolver.puzzles.rescue.model import MAX_CELLS, MAX_PRISONERS, Level, Place
from pysolver.puzzles.rescue.scanner import Scanner

_MOST_TITLES = 1000
_STARTS_LIKE_NUMBER = re.compile(r"[-+−–]?\.?\d")
_TWO_ON_A_LINE = re.compile(r"\S ++\S")
_PRISONER_LINE = re.compile(r"([0-9]{1,8}) ++([0-9]{1,8})(?= *+(?:\n|\Z))")


@dataclass(frozen=True, slots=True)
class Extent:
    """Where a level's parts begin in the cleaned text, for edits. `end` is just past its `0 0`."""

    header: int
    times: int
    prisoners: int
    end: int


@dataclass(frozen=True)
class Prison:
    levels: tuple[Level, ...]
    extents: tuple[Extent, ...]
    notices: tuple[str, ...]


def read(source: str | bytes) -> Prison:
    return _Reader(Scanner(source)).prison()


def recognises(head: str) -> bool:
    """One number, then a size, then a row of that size."""
    lines = [line.text.split() for line in islice(filled_lines(head), 3)]
    if len(lines) < 3 or not all(word.isdigit() for line in lines for word in line):
        return False
    return len(lines[0]) == 1 and len(lines[1]) == 2 and lines[1][1] == str(len(lines[2]))


class _Reader:
    def __init__(self, scanner: Scanner) -> None:
        self.scan = scanner
        self.prisoners_left = MAX_PRISONERS

    def prison(self) -> Prison:
        scan = self.scan
        notices = self.skip_titles()
        promised = self.level_count()
        levels: list[Level] = []
        extents: list[Extent] = []
        while len(levels) < promised:
            if scan.at_end():
                raise scan.ended(
                    f"the first number promises {counted(promised, 'level')}, but the input ends after "
                    f"{len(levels):,}; add the rest or correct that number"
                )
            level, extent = self.level()
            levels.append(level)
            extents.append(extent)
        if not scan.at_end():
            raise input_errors.too_much_input(scan, promised)
        return Prison(tuple(levels), tuple(extents), notices)

    def skip_titles(self) -> tuple[str, ...]:
        scan, titles = self.scan, 0
        if scan.at_end():
            raise InputError("the input is empty; it should start with the number of levels", 1, 1)
        first = scan.offset
        while not scan.at_end() and _is_title([word.text for word in scan.rest_of_line(40)]):
            scan.skip_to(scan.line_end())
            titles += 1
            if titles > _MOST_TITLES or scan.at_end():
                lines = "no line" if scan.at_end() else f"none of the first {_MOST_TITLES:,} lines"
                raise scan.error(
                    first, f"{lines} starts with a number; the first should be the number of levels"
                )
        return (f"Skipped {counted(titles, 'title line')} above the first number.",) if titles else ()

    def level_count(self) -> int:
        scan = self.scan
        first_line = scan.rest_of_line(3)
        promised = scan.number("the number of levels")
        if len(first_line) == 2 and first_line[1].text.isdigit():
            raise scan.error(
                first_line[0].start,
                "the input must start with the number of levels on its own, and this looks like a size; "
                "put a line with 1 above it",
            )
        return promised

    def level(self) -> tuple[Level, Extent]:
        scan = self.scan
        header = scan.offset
        height = scan.number("the number of rows")
        split_header = scan.starts_line()
        width = scan.number("the number of columns")
        if not (height and width):
            raise scan.error(header, f"a level needs at least 1 row and 1 column, not {height} and {width}")
        if height * width > MAX_CELLS:
            raise scan.error(
                header, f"{height:,} × {width:,} is past the limit of {MAX_CELLS:,} cells a level"
            )
        size, times = Size(height, width, header), scan.offset
        # Below a size on one line, a single column of times is a grid in rows, and its size may be swapped.
        may_be_listed = split_header or (height > 1 and width > 1)
        if not scan.at_end() and not scan.starts_line():
            in_rows, costs = False, self.times_on_header_line(width * height)
        elif may_be_listed and (listed := self.times_one_a_line(width * height, split_header)):
            in_rows, costs = False, listed
        else:
            in_rows, costs = True, self.times_in_rows(size)
        prisoners = scan.offset
        level = Level(Grid(width, height, costs.finished()), self.prisoners(size, in_rows))
        return level, Extent(header, times, prisoners, scan.last_end)

    def times_on_header_line(self, cells: int) -> Costs:
        scan, times = self.scan, Costs()
        start = scan.offset
        if scan.read_times(times, cells, scan.line_end()) < cells:
            raise scan.error(
                start,
                f"the size is followed on its line by {counted(len(times), 'number')}, but the grid has "
                f"{counted(cells, 'cell')}; give the size a line of its own, or put the whole level on it",
            )
        return times

    def times_one_a_line(self, cells: int, split_header: bool) -> Costs | None:
        """None if the grid is not written that way."""
        scan, times = self.scan, Costs()
        start, last_end = scan.offset, scan.last_end
        if len(scan.rest_of_line(2)) != 1:
            return None
        scan.read_times(times, cells, len(scan.text))
        if not _TWO_ON_A_LINE.search(scan.text, start, scan.offset + 1):
            if len(times) == cells:
                return times
            if split_header:
                raise scan.ended(f"the input ends after {len(times):,} of the grid's {cells:,} times")
        scan.skip_to(last_end)
        return None

    def times_in_rows(self, size: Size) -> Costs:
        scan, times = self.scan, Costs()
        if scan.read_digit_rows(times, size.width, size.height):
            return times
        for row in range(size.height):
            if scan.at_end():
                raise scan.ended(f"the input ends after {row:,} of the grid's {counted(size.height, 'row')}")
            start = scan.offset
            if not scan.read_row(times, size.width):
                raise input_errors.uneven_row(scan, start, row, size)
        return times

    def prisoners(self, size: Size, in_rows: bool) -> tuple[Place, ...]:
        scan = self.scan
        places: list[Place] = []
        while True:
            start = scan.offset
            if plain := _PRISONER_LINE.match(scan.text, start):
                x, y = int(plain[1]), int(plain[2])
                scan.skip_to(plain.end())
            else:
                if scan.at_end():
                    raise scan.ended("the level is not closed; add a line with '0 0' after the prisoners")
                if in_rows and scan.starts_line():
                    self.check_prisoner_line(size, bool(places))
                x, y = scan.number("a prisoner's X"), scan.number("a prisoner's Y")
            if x == y == 0:
                return tuple(places)
            if not (1 <= x <= size.width and 1 <= y <= size.height):
                raise input_errors.prisoner_outside(scan, start, x, y, size)
            if not self.prisoners_left:
                raise scan.error(start, f"the input is past the limit of {MAX_PRISONERS:,} prisoners")
            self.prisoners_left -= 1
            places.append((x, y))

    def check_prisoner_line(self, size: Size, after_prisoner: bool) -> None:
        """Below a grid in rows, a line is one prisoner or all of them: never a stray row read as pairs."""
        scan = self.scan
        end = scan.line_end()
        found = scan.count_words(scan.offset, end)
        closes_level = found % 2 == 0 and scan.text[scan.offset : end].rsplit(None, 2)[-2:] == ["0", "0"]
        if closes_level and found == size.width:
            closes_level = not any(filled_lines(scan.text, end)) or input_errors.starts_level(scan, end)
        if found != 2 and not closes_level:
            raise input_errors.stray_line(scan, found, size, after_prisoner)


def _is_title(words: list[str]) -> bool:
    """A line that starts with no number, or that has at least as many words as numbers."""
    lettered = sum(word[0].isalpha() for word in words)
    return not _STARTS_LIKE_NUMBER.match(words[0]) or 2 * lettered >= len(words)
