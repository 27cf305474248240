"""The lines of a text that hold something."""

import re
from collections.abc import Iterator
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.text import Span, error_at
from pysolver.puzzles.grid.model import MAX_SIDE

MAX_TITLES = 1000
_FILLED = re.compile(r'[^\s,;"].*+')
_FENCE, _MOST_FENCES = "```", 10  # Around a grid that was copied from Markdown.


def each_row(text: str, start: int = 0) -> Iterator[Span]:
    """The lines that hold more than separators, with their indentation."""
    fences = 0
    for filled in _FILLED.finditer(text, start):
        begin = text.rfind("\n", 0, filled.start()) + 1
        if text.startswith(_FENCE, begin) and fences < _MOST_FENCES:
            fences += 1
        else:
            yield Span(text[begin : filled.end()], begin)


def all_rows(text: str, start: int = 0) -> list[Span]:
    rows = list(islice(each_row(text, start), MAX_SIDE + MAX_TITLES + 1))
    if len(rows) > MAX_SIDE + MAX_TITLES:
        raise too_many_rows(text, rows[-1].start)
    return rows


def too_many_rows(text: str, offset: int) -> InputError:
    return error_at(text, offset, f"the grid is past the limit of {MAX_SIDE:,} rows")
