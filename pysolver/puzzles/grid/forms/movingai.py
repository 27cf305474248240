"""A map of the Moving AI benchmarks."""

import re

from pysolver.core.text import Span, error_at, filled_lines
from pysolver.puzzles.grid.forms.lines import all_rows
from pysolver.puzzles.grid.sheet import PACKED, Dialect, Sheet

_TYPE_LINE = re.compile(r"^[ \t]*+type[ \t]++octile\b", re.MULTILINE | re.IGNORECASE)
_SIZE_LINE = re.compile(r"\s*+(height|width)[ \t]++([0-9]{1,9})[ \t]*+(?=\n)", re.IGNORECASE)
_MAP_LINE = re.compile(r"\s*+map[ \t]*+(?:\n|\Z)", re.IGNORECASE)


def find(text: str) -> Sheet | None:
    if not (kind := _TYPE_LINE.search(text, 0, 4096)):
        return None
    stated, offset = {}, kind.end()
    while size := _SIZE_LINE.match(text, offset):
        stated[size[1].lower()], offset = Span(size[2], size.start(2)), size.end()
    if len(stated) < 2 or not (last := _MAP_LINE.match(text, offset)):
        stray = next(filled_lines(text, offset), Span("", offset))
        raise error_at(
            text, stray.start, "a Moving AI map goes on with the lines 'height N', 'width N', 'map'"
        )
    if not (rows := all_rows(text, last.end())):
        raise error_at(text, len(text.rstrip()), "the map has no rows")
    water = any("W" in row.text for row in rows)
    return Sheet(
        text,
        rows,
        Dialect(PACKED),
        form="a Moving AI map",
        is_map=True,
        wall="@",
        stated_rows=stated["height"],
        stated_columns=stated["width"],
        notices=("Here water (W) is a wall.",) if water else (),
    )
