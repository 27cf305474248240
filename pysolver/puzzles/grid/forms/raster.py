"""An ASCII raster of Esri or GRASS: keywords with values, then the cells, row by row."""

import re
from itertools import islice

from pysolver.core.text import Span, counted, error_at, quoted
from pysolver.puzzles.grid.forms.dialects import mark_of, separator_of
from pysolver.puzzles.grid.forms.lines import all_rows, each_row
from pysolver.puzzles.grid.model import Query, size_past_limit
from pysolver.puzzles.grid.sheet import SPACES, Dialect, Sheet

_ROLES = {"ncols": "cols", "nrows": "rows", "nodata_value": "null", "nodata": "null"}
_KEYWORD = (
    r"(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata(?:_value)?|byteorder"
    r"|(?:north|south|east|west|rows|cols|null|type|multiplier)(?=:))"
)
# A spreadsheet that saves a raster puts its separator after the keyword, and pads the line with it.
_SETTING = re.compile(
    rf'^[ \t"]*+{_KEYWORD}[ \t:=,;"]++([^\s;"]*[^\s,;"])[ \t,;"]*+(?:\n[\s,;]*(?<=\n)|\Z)',
    re.I | re.MULTILINE,
)
_FILLED = re.compile(r"\S")
_MOST_SETTINGS = 20


def find(text: str, query: Query) -> Sheet | None:
    if not (start := _SETTING.search(text, 0, 4096)):
        return None
    settings, offset = _settings(text, start.start())
    # Titles may say "rows: 3" too. Only a raster has edges, or a value for no data.
    is_esri = not text.startswith(":", start.end(1)) or start[1].lower() in _ROLES
    if not ("null" in settings or (len(settings) > 1 and (is_esri or "north" in settings))):
        return None
    height, width = (_side(text, settings, role, start.start(), is_esri) for role in ("rows", "cols"))
    if excess := size_past_limit(width, height):
        raise error_at(text, settings["rows"].start, excess)
    if (factor := settings.get("multiplier")) and not re.fullmatch(r"1(\.0*)?", factor.text):
        raise error_at(text, factor.start, "a raster with a multiplier cannot be read; export it without one")
    sample = list(islice(each_row(text, offset), 10))
    if sample and width > 1 and (separator := separator_of(sample, query)) in (",", ";"):
        rows, dialect = all_rows(text, offset), Dialect(separator)
    else:
        rows, dialect = _rows(text, offset, width, height), Dialect(SPACES)
    no_data = settings["null"].text if "null" in settings else "-9999" if is_esri else "*"
    mark, doubts = mark_of(text, rows, dialect, query)
    return Sheet(
        text,
        rows,
        dialect,
        mark,
        form=f"{'an Esri' if is_esri else 'a GRASS'} ASCII raster",
        wall=no_data,
        stated_rows=settings["rows"],
        stated_columns=settings["cols"],
        notices=(f"Cells with no data, {quoted(no_data)}, are walls. The cell size is not used.", *doubts),
    )


def _settings(text: str, offset: int) -> tuple[dict[str, Span], int]:
    settings = {}
    for _ in range(_MOST_SETTINGS):
        if setting := _SETTING.match(text, offset):
            keyword, offset = setting[1].lower(), setting.end()
            settings[_ROLES.get(keyword, keyword)] = Span(setting[2], setting.start(2))
    return settings, offset


def _side(text: str, settings: dict[str, Span], role: str, start: int, is_esri: bool) -> int:
    keyword = f"n{role}" if is_esri else f"{role}:"
    if role not in settings:
        raise error_at(text, start, f"this raster's header has no '{keyword}' line")
    if not re.fullmatch("0*[1-9][0-9]{0,8}", (value := settings[role]).text[:20]):
        raise error_at(
            text, value.start, f"{keyword} must be a whole number from 1, not {quoted(value.text)}"
        )
    return int(value.text[:20])


def _rows(text: str, offset: int, width: int, height: int) -> list[Span]:
    """A row ends after `width` cells, wherever the lines end."""
    row, rows = re.compile(rf"\s*+(\S++(?:\s++\S++){{{width - 1}}}+)"), list[Span]()
    while len(rows) < height and (found := row.match(text, offset)):
        rows.append(Span(found[1], found.start(1)))
        offset = found.end()
    size = f"{counted(height, 'row')} of {width:,}"
    if len(rows) < height:
        cells = len(rows) * width + len(text[offset:].split())
        message = f"the header says {size}, but the raster ends after {counted(cells, 'cell')}"
        raise error_at(text, len(text.rstrip()), message)
    if more := _FILLED.search(text, offset):
        raise error_at(text, more.start(), f"the header says {size}, but more follows")
    return rows
