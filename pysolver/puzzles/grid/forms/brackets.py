"""A grid as programs print it: `[[2, 7], [1, 4]]`, NumPy's `[[2 7] [1 4]]`, `["S.", "#G"]` and the like."""

import re
from collections.abc import Iterator
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.text import Span, error_at, quoted
from pysolver.puzzles.grid.forms.dialects import separator_of
from pysolver.puzzles.grid.model import MAX_SIDE, Query
from pysolver.puzzles.grid.sheet import SPACES, Dialect, Sheet

# Before the first bracket: a fence, comments, a prompt, `grid =`, `np.array(`.
# After the last: `, dtype=int32)`, `;`.
_BEFORE = re.compile(
    r"\s*+(?:```\w*+\s*+)?(?:(?://|#[ a-z]*[^\W\d]{2}|%|>>>).*+\s*+){0,100}+"
    r"(?:[A-Za-z_][^=\n]{0,80}+=\s*+)?(?:[A-Za-z_][\w.]*+\(\s*+)?(?=[\[{(])"
)
_AFTER = re.compile(r"(?:,\s*+[a-z_]++=.{0,200}+)?[\s);,`]*+")
_NESTED = re.compile(r"[\[{(]\s*+[\[{(]")
_STRINGS = re.compile(r"""[\[{(]\s*+["'][^"'\n]{2}""")
_INSIDE = r"([^\[\]{}()]*+)"
_LIST = re.compile(rf"[\s,]*+[\[{{(]{_INSIDE}[\]}})]")
_STRING = re.compile(r"""[\s,]*+["']([^"'\n]*+)["']""")
_UP_TO_SEMICOLON = re.compile(r"[\s;]*+([^\[\];\n]++)")
_CLOSING = re.compile(r"[\s,;]*+[\]})]")
_NEXT_WORD = re.compile(r"[\s,]*+(\S{0,30})")
_R_HEADER = re.compile(r"\s*+(?:\[,[0-9]++\][ \t]*+)++")
_R_ROW = re.compile(r"\s*+\[[0-9]++,\](.++)")
_GAP = re.compile(r"(?<!\S)\.\.\.(?![^\s,])")


def find(text: str, query: Query) -> Sheet | None:
    """Only two opening brackets prove the form. With one, a text that does not fit is declined."""
    if header := _R_HEADER.match(text):
        return _r_matrix(text, header.end())
    if not (before := _BEFORE.match(text)):
        return None
    start = before.end()
    if _NESTED.match(text, start):
        return _sheet(text, _rows(text, _LIST, start + 1, closed=True))
    try:
        if _STRINGS.match(text, start):
            rows = _rows(text, _STRING, start + 1, closed=True)
            return Sheet(
                text, rows, Dialect(separator_of(rows, query)), form="a list", row_gap=_gap(text, rows)
            )
        first = _LIST.match(text, start)
        if first and (";" in first[1] or (_AFTER.fullmatch(text, first.end()) and _is_lined_up(first[1]))):
            return _sheet(text, _rows(text, _UP_TO_SEMICOLON, start + 1, closed=True))
        rows = _rows(text, _LIST, start, closed=False)
    except InputError:
        return None
    return _sheet(text, rows)


def _r_matrix(text: str, offset: int) -> Sheet:
    rows = _rows(text, _R_ROW, offset, closed=False)
    return Sheet(text, rows, Dialect(SPACES), form="an R matrix", wall="Inf", row_gap=_gap(text, rows))


def _is_lined_up(inside: str) -> bool:
    """MATLAB and Julia end a row with a line as well as with a semicolon. A wrapped list is one row."""
    lines = inside.strip().split("\n", MAX_SIDE)
    return (
        "," not in inside and len(lines) > 1 and len({len(line.split(None, MAX_SIDE)) for line in lines}) == 1
    )


def _rows(text: str, row: re.Pattern[str], offset: int, *, closed: bool) -> list[Span]:
    def each() -> Iterator[Span]:
        nonlocal offset
        while found := row.match(text, offset):
            offset = found.end()
            yield Span(found[1], found.start(1))

    rows = list(islice(each(), MAX_SIDE + 1))
    if len(rows) > MAX_SIDE:
        return rows  # The reader refuses it as it does any grid that is too long.
    closing = _CLOSING.match(text, offset) if closed else None
    if not rows or (closed and not closing):
        raise _unexpected(text, offset, "a row in brackets" + " or the closing bracket" * bool(rows))
    if not _AFTER.fullmatch(text, offset := closing.end() if closing else offset):
        raise _unexpected(text, offset, "nothing more after the grid")
    return rows


def _unexpected(text: str, offset: int, wanted: str) -> InputError:
    word = _NEXT_WORD.match(text, offset)
    if not word or not word[1]:
        return error_at(text, len(text.rstrip()), f"expected {wanted}, but the input ends")
    if word[1].startswith("..."):
        return _shortened(text, word.start(1))
    if _R_HEADER.match(text, word.start(1)):
        return error_at(text, word.start(1), "R has wrapped this matrix; save it with write.csv")
    if _NESTED.match(text, word.start(1)):
        return error_at(text, word.start(1), "this is a list of grids; give one of them")
    return error_at(text, word.start(1), f"expected {wanted}, but found {quoted(word[1])}")


def _shortened(text: str, offset: int) -> InputError:
    return error_at(text, offset, "'...' stands for cells that were not printed; print the array's tolist()")


def _gap(text: str, rows: list[Span]) -> str:
    return text[rows[0].end : rows[1].start] if len(rows) > 1 else "\n"


def _sheet(text: str, rows: list[Span]) -> Sheet:
    first = rows[0].text
    if "..." in first and (gap := _GAP.search(first)):
        raise _shortened(text, rows[0].start + gap.start())
    dialect = Dialect("," if "," in first else SPACES, quote="'" if "'" in first else '"')
    wall = "#" if dialect.quote in first else "inf"
    return Sheet(text, rows, dialect, form="a list", wall=wall, row_gap=_gap(text, rows))
