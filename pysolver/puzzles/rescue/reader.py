"""Text to levels. Every fault is reported at its place, with its likely cause."""

import re
from array import array
from dataclasses import dataclass
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.grid import Grid
from pysolver.core.text import counted, filled_lines, line_number
from pysolver.puzzles.rescue.model import MAX_CELLS, MAX_PRISONERS, Level, Place
from pysolver.puzzles.rescue.scanner import Scanner, joined

_STARTS_LIKE_NUMBER = re.compile(r"[-+−]?\.?\d")
_TWO_ON_A_LINE = re.compile(r"\S +\S")
_PRISONER_LINE = re.compile(r"([0-9]{1,8}) +([0-9]{1,8}) *(?=\n|\Z)")
_COMMA_IN_NUMBER = re.compile(r"\d,\d")
_OTHER_SEPARATOR = re.compile(r'[\d"][ \t;]+[\d"]')
_LONG_LINE = 1 << 16


@dataclass(frozen=True)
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
        first_line = scan.rest_of_line(3)
        promised = scan.number("the number of levels")
        levels: list[tuple[Level, Extent]] = []
        try:
            while len(levels) < promised:
                if scan.at_end():
                    raise scan.ended(
                        f"the first number promises {counted(promised, 'level')}, but the input ends after "
                        f"{len(levels)}; add the rest or correct that number"
                    )
                levels.append(self.level())
        except InputError as error:
            if (
                len(first_line) == 2
                and not levels
                and line_number(scan.text, first_line[0].start) != error.line
            ):
                raise scan.error(
                    first_line[0].start,
                    "the input must start with the number of levels on its own, and this looks like a size; "
                    "put a line with 1 above it",
                ) from error
            raise
        if not scan.at_end():
            raise scan.error(
                scan.offset,
                f"the first number promises {counted(promised, 'level')}, but more input follows; "
                "remove it or correct that number",
            )
        return Prison(tuple(level for level, _ in levels), tuple(extent for _, extent in levels), notices)

    def skip_titles(self) -> tuple[str, ...]:
        scan, titles = self.scan, 0
        if scan.at_end():
            raise InputError("the input is empty; it should start with the number of levels", 1, 1)
        first = scan.offset
        while not scan.at_end() and _is_title([word.text for word in scan.rest_of_line(40)]):
            scan.skip_to(scan.line_end())
            titles += 1
        if scan.at_end():
            raise scan.error(first, "no line starts with a number; the first should be the number of levels")
        return (f"Skipped {counted(titles, 'title line')} above the first number.",) if titles else ()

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
        times = scan.offset
        if not scan.at_end() and not scan.starts_line():
            in_rows, costs = False, self.times_on_header_line(width * height)
        elif (width > 1 or split_header) and (column := self.times_one_a_line(width, height, split_header)):
            in_rows, costs = False, column
        else:
            in_rows, costs = True, self.times_in_rows(width, height, header)
        prisoners = scan.offset
        level = Level(Grid(width, height, costs), tuple(self.prisoners(width, height, in_rows)))
        return level, Extent(header, times, prisoners, scan.last_end)

    def times_on_header_line(self, cells: int) -> "bytes | array[int]":
        scan = self.scan
        start = scan.offset
        end = scan.text.find("\n", start)
        costs = joined(scan.times(cells, end if end >= 0 else len(scan.text)))
        if len(costs) < cells:
            raise scan.error(
                start,
                f"the size is followed on its line by {counted(len(costs), 'number')}, but the grid has "
                f"{counted(cells, 'cell')}; give the size a line of its own, or put the whole level on it",
            )
        return costs

    def times_one_a_line(self, width: int, height: int, split_header: bool) -> "bytes | array[int] | None":
        """None if the grid is not written that way."""
        scan = self.scan
        start, last_end = scan.offset, scan.last_end
        if len(scan.rest_of_line(2)) != 1:
            return None
        costs = joined(scan.times(width * height, len(scan.text)))
        crowded = _TWO_ON_A_LINE.search(scan.text, start, min(scan.offset + 1, len(scan.text)))
        if len(costs) == width * height and not crowded:
            return costs
        if split_header and not crowded:
            raise scan.ended(f"the input ends after {len(costs):,} of the grid's {width * height:,} times")
        scan.skip_to(last_end)
        return None

    def times_in_rows(self, width: int, height: int, header: int) -> "bytes | array[int]":
        scan = self.scan
        pieces: list[bytes | array[int]] = []
        for row in range(height):
            if scan.at_end():
                raise scan.ended(f"the input ends after {row:,} of the grid's {counted(height, 'row')}")
            start, end = scan.offset, scan.line_end()
            if end - start < _LONG_LINE:
                pieces.append(scan.times_between(start, end))
                found = len(pieces[-1])
                scan.skip_to(end)
            else:
                pieces += (parts := scan.times(width + 1, end))
                found = sum(map(len, parts))
            if found != width:
                raise self.uneven_row(start, end, row, width, height, header)
        return joined(pieces)

    def uneven_row(self, start: int, end: int, row: int, width: int, height: int, header: int) -> InputError:
        scan = self.scan
        found = sum(1 for _ in scan.words(start, end))
        if row == 0 and found == height and self.has_rows(start, width, height):
            return scan.error(
                header,
                f"rows and columns seem swapped: the grid has {counted(width, 'row')} of {height:,}, "
                f"so this line should be '{width} {height}'",
            )
        line = scan.original[start:end]
        comma = _COMMA_IN_NUMBER.search(line)
        if comma and found > width and _OTHER_SEPARATOR.search(line):
            return scan.error(
                start + comma.start(),
                "a time must be a whole number in plain digits, and this one has a comma: "
                "it is fractional, or its thousands are grouped",
            )
        message = (
            f"row {row + 1} has {counted(found, 'number')}, but the size says {counted(width, 'column')}"
        )
        if found > width:
            return scan.error(next(islice(scan.words(start, end), width, None)).start, message)
        if found == 2:
            message += f"; if the grid has ended here, it has {row} of its {counted(height, 'row')}"
        elif found == 1 and len(line.strip()) == width:
            message += "; put spaces between the times"
        return scan.error(start + len(scan.text[start:end].rstrip()), message)

    def has_rows(self, start: int, count: int, length: int) -> bool:
        lines = islice(filled_lines(self.scan.text, start), count)
        return sum(len(line.text.split(None, length)) == length for line in lines) == count

    def prisoners(self, width: int, height: int, in_rows: bool) -> list[Place]:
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
                    self.check_prisoner_line(width, height)
                x, y = scan.number("a prisoner's X"), scan.number("a prisoner's Y")
            if x == y == 0:
                return places
            if not (1 <= x <= width and 1 <= y <= height):
                raise scan.error(start, self.outside(x, y, width, height))
            if not self.prisoners_left:
                raise scan.error(start, f"the input is past the limit of {MAX_PRISONERS:,} prisoners")
            self.prisoners_left -= 1
            places.append((x, y))

    def check_prisoner_line(self, width: int, height: int) -> None:
        """Below a grid in rows, a line is one prisoner or all of them: never a stray row read as pairs."""
        scan = self.scan
        words = scan.text[scan.offset : scan.line_end()].split(None, 2 * MAX_PRISONERS + 2)
        closes_level = len(words) % 2 == 0 and len(words) != width and words[-2:] == ["0", "0"]
        if len(words) == 2 or closes_level or len(words) > 2 * MAX_PRISONERS:
            return
        scan.value(scan.rest_of_line(1)[0], "a prisoner's X")
        message = (
            f"expected a prisoner's X and Y, or '0 0', but this line has {counted(len(words), 'number')}"
        )
        if len(words) == width:
            message += f"; if it is a row, the size is wrong to say {counted(height, 'row')}"
            message += ", or the level before lacks its '0 0'" if self.prisoners_left < MAX_PRISONERS else ""
        raise scan.error(scan.offset, message)

    def outside(self, x: int, y: int, width: int, height: int) -> str:
        message = f"prisoner {x} {y} is outside the grid, where X is 1..{width} and Y is 1..{height}"
        if x == 0 or y == 0:
            return f"{message}; the input seems to count from 0, so add 1 to each X and Y"
        if y <= width and x <= height:
            return f"{message}; X and Y seem swapped: X is the column, and '{y} {x}' would fit"
        if x * y <= MAX_CELLS and y > 2 and self.has_rows(self.scan.offset, x, y):
            return f"{message}; if this is the next level's size, the '0 0' before it is missing"
        return message


def _is_title(words: list[str]) -> bool:
    """A line that starts with no number, or that has at least as many words as numbers."""
    lettered = sum(word[0].isalpha() for word in words)
    return not _STARTS_LIKE_NUMBER.match(words[0]) or 2 * lettered >= len(words)
