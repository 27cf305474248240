"""Reads a scene, and remembers where in the text each field stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from pysolver.core.errors import InputError
from pysolver.core.text import Span, clean, counted, error_at, filled_lines, line_number, quoted
from pysolver.puzzles.mikolaj.model import KINDS, MAX_SIDE, MIN_SIDE, PRESENT, SNOW, Scene

ELLIPSIS = "…"
"""What phones and word processors make of three dots. It counts as three fields."""

_SYMBOL = re.compile(r'[^\s,;"]')
_ROW = re.compile(r'[^\s,;"][^\n]*')
_PLAIN_ROW = re.compile(r"[.bgwBGW]+")
_UNKNOWN = re.compile(rf'[^.bgwBGW{ELLIPSIS}\s,;"]')
_EMPTY_CELL = re.compile(r'[,;\t][ "]*[,;\t]')
_LEGEND = "a scene has only . (snow), b (boy), g (girl) and w (wizard)"


@dataclass(frozen=True)
class Script:
    """A scene as it was typed: `offsets[field]` is where that field stands in `text`."""

    scene: Scene
    text: str
    offsets: Sequence[int]
    notices: Sequence[str]

    def error(self, field: int, message: str) -> InputError:
        return error_at(self.text, self.offsets[field], message)


def read(source: str | bytes) -> Script:
    text = clean(source)
    rows = list(_rows(text))
    if not rows:
        raise InputError(f"the input is empty; {_LEGEND}", 1, 1)
    _check_size(text, rows)
    offsets = [offset for row in rows for offset in row]
    fields = "".join(text[offset] for offset in offsets).lower().replace(ELLIPSIS, SNOW)
    script = Script(Scene(len(rows[0]), len(rows), fields), text, offsets, _gap_notices(text, rows))
    for child in filter(script.scene.on_border, script.scene.children()):
        raise script.error(child, f"this {KINDS[fields[child]]} stands on the border, which must be all snow")
    return script


def recognises(head: str) -> bool:
    """A row of snow, then rows of snow and children, with at least one child."""
    rows = [line.text for line in islice(filled_lines(head), MAX_SIDE)]
    if len(rows) < MIN_SIDE or rows[0].strip(SNOW) or not all(map(_PLAIN_ROW.fullmatch, rows)):
        return False
    return any(row.strip(SNOW) for row in rows)


def _rows(text: str) -> Iterator[list[int]]:
    for count, line in enumerate(_ROW.finditer(text)):
        row = _row(text, Span(line[0], line.start()))
        if count == MAX_SIDE:
            raise error_at(text, row[0], f"the scene is past the limit of {MAX_SIDE} rows")
        yield row


def _row(text: str, line: Span) -> list[int]:
    """Where the row's fields stand. They are packed, or all set apart as a spreadsheet does it."""
    offsets = [
        symbol.start() for symbol in islice(_SYMBOL.finditer(text, line.start, line.end), MAX_SIDE + 1)
    ]
    if unknown := _UNKNOWN.search(text, line.start, offsets[-1] + 1):
        raise error_at(text, unknown.start(), _about_unknown(unknown[0]))
    if empty := _EMPTY_CELL.search(text, line.start, offsets[-1]):
        raise error_at(text, empty.end() - 1, "a field is empty here; write . for snow")
    gaps = [before + 1 for before, after in pairwise(offsets) if after > before + 1]
    if 0 < len(gaps) < len(offsets) - 1:
        raise error_at(text, gaps[0], f"{quoted(text[gaps[0]])} breaks up the row; write . for snow")
    row = [offset for offset in offsets for _ in range(3 if text[offset] == ELLIPSIS else 1)]
    if len(row) > MAX_SIDE:
        raise error_at(text, row[MAX_SIDE], f"the row is past the limit of {MAX_SIDE} fields")
    return row


def _about_unknown(symbol: str) -> str:
    if symbol == PRESENT:
        return "'*' is a present, which only the result has; write . for snow"
    return f"{quoted(symbol)} is not a field; {_LEGEND}"


def _check_size(text: str, rows: list[list[int]]) -> None:
    widths = [len(row) for row in rows]
    # The commonest width is taken as meant, so that a slip in the first row is blamed on that row.
    width = max(widths, key=widths.count)
    model = line_number(text, rows[widths.index(width)][0])
    for row in rows:
        if len(row) != width:
            where = row[width] if len(row) > width else row[-1] + 1
            message = f"this row has {counted(len(row), 'field')}, but the one on line {model} has {width}"
            raise error_at(text, where, message)
    if min(width, len(rows)) < MIN_SIDE:
        size = f"{counted(len(rows), 'row')} of {counted(width, 'field')}"
        raise error_at(text, rows[0][0], f"the scene has {size}; it needs at least {MIN_SIDE} of each")


def _gap_notices(text: str, rows: list[list[int]]) -> list[str]:
    """A blank line after every row is only spacing, but a lone one may part two scenes."""
    gaps = [text.count("\n", above[-1], below[0]) for above, below in pairwise(rows)]
    if min(gaps) == max(gaps):
        return []
    blank = line_number(text, rows[gaps.index(max(gaps))][0]) + 1
    return [f"line {blank} is blank; the rows above and below it were read as one scene"]
