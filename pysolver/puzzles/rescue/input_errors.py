"""Errors that have several likely causes: each function looks around the fault and names the likeliest."""

import re
from itertools import islice
from typing import NamedTuple

from pysolver.core.errors import InputError
from pysolver.core.text import counted, filled_lines
from pysolver.puzzles.rescue.scanner import Scanner

_COMMA_IN_NUMBER = re.compile(r"\d,\d")
_OTHER_SEPARATOR = re.compile(r'[\d"][ \t;]+[\d"]|"\d+,\d')
_SIZE_LINE = re.compile(r"\s*+([0-9]{1,8}) +([0-9]{1,8}) *+\n")
_PAIR_LINE = re.compile(r"[0-9]++ ++[0-9]++ *+(?:\n|\Z)")


class Size(NamedTuple):
    """A level's first two numbers, and where they stand."""

    height: int
    width: int
    start: int


def has_rows(scan: Scanner, start: int, count: int, length: int) -> bool:
    lines = islice(filled_lines(scan.text, start), count)
    return sum(scan.count_words(line.start, line.end) == length for line in lines) == count


def starts_level(scan: Scanner, start: int) -> bool:
    """Whether a size stands here, above rows that fit it."""
    size = _SIZE_LINE.match(scan.text, start)
    return bool(size and int(size[1]) and has_rows(scan, size.end(), int(size[1]), int(size[2])))


def uneven_row(scan: Scanner, start: int, row: int, size: Size) -> InputError:
    height, width, header = size
    scan.skip_to(start)
    end = scan.line_end()
    found = scan.count_words(start, end)
    if row == 0 and found == height and has_rows(scan, start, width, height):
        return scan.error(
            header,
            f"rows and columns seem swapped: the grid has {counted(width, 'row')} of {height:,}, "
            f"so this line should be '{width} {height}'",
        )
    comma = _COMMA_IN_NUMBER.search(scan.original, start, end)
    if comma and found > width and _OTHER_SEPARATOR.search(scan.original, start - 1, end):
        return scan.error(
            comma.start(),
            "a time must be a whole number in plain digits, and this one has a comma: "
            "it is fractional, or its thousands are grouped",
        )
    message = f"row {row + 1} has {counted(found, 'number')}, but the size says {counted(width, 'column')}"
    if found > width:
        scan.skip_words(width)
        return scan.error(scan.offset, message)
    scan.skip_words(found)
    if found == 1 and scan.last_end - start == width:
        message += "; put spaces between the times"
    elif found == 2:
        message += f"; if the grid has ended here, it has {row} of its {counted(height, 'row')}"
    return scan.error(scan.last_end, message)


def stray_line(scan: Scanner, found: int, size: Size, after_prisoner: bool) -> InputError:
    """The line that the scanner stands on, below the grid, is no prisoner."""
    for word in scan.rest_of_line(3):
        scan.value(word, "a prisoner's X or Y")
    message = f"expected a prisoner's X and Y, or '0 0', but this line has {counted(found, 'number')}"
    if after_prisoner and found > 2:
        message += "; if the line above starts the next level, the '0 0' before it is missing"
    elif not after_prisoner and found == size.width:
        message += f"; if it is a row, the size is wrong to say {counted(size.height, 'row')}"
    return scan.error(scan.offset, message)


def prisoner_outside(scan: Scanner, start: int, x: int, y: int, size: Size) -> InputError:
    message = f"prisoner {x} {y} is outside the grid, where X is 1..{size.width} and Y is 1..{size.height}"
    if x == 0 or y == 0:
        message += "; the input seems to count from 0, so add 1 to each X and Y"
    elif y != 2 and starts_level(scan, start):
        message += "; if this is the next level's size, the '0 0' before it is missing"
    elif y <= size.width and x <= size.height:
        message += f"; X and Y seem swapped: X is the column, and '{y} {x}' would fit"
    return scan.error(start, message)


def too_much_input(scan: Scanner, promised: int) -> InputError:
    message = f"the first number promises {counted(promised, 'level')}, but more input follows; "
    if promised and _PAIR_LINE.match(scan.text, scan.offset) and not starts_level(scan, scan.offset):
        message += "if the '0 0' above is a prisoner, the input counts from 0, so add 1 to each X and Y"
    else:
        message += "remove it or correct that number"
    return scan.error(scan.offset, message)
