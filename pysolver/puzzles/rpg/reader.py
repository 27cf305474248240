"""Text to a dungeon. Every fault is reported at its place, with its likely cause."""

import re
from dataclasses import dataclass
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.text import Span, counted, filled_lines, quoted
from pysolver.puzzles.rpg.input_text import InputText, first_words
from pysolver.puzzles.rpg.model import (
    BOSS,
    HERO,
    JUDGE_COMMANDS,
    JUDGE_SIDE,
    MAX_COMMANDS,
    MAX_SIDE,
    TILES,
    Dungeon,
)
from pysolver.puzzles.rpg.records import Records

_SIZE = re.compile(r"[0-9]+\s+[0-9]+")
_NOT_A_TILE = re.compile(r"[^.#B^&M@\s]")
_NOT_A_COMMAND = re.compile(r"[^LRUDlrud\s]")
_STARTS_RECORD = re.compile(r"[-+]?[0-9]+\s")
_FILLED = re.compile(r"\S")
_NO_SPACES = str.maketrans("", "", " \t\n")
_SYMBOL_HINTS = {
    "b": "a box is a capital B",
    "m": "the boss is a capital M",
    "…": "an editor has joined three dots into one character, so type them again",
}


@dataclass(frozen=True)
class Reading:
    """`commands` is where they stand in the cleaned `text`; with none, it is empty and just after the map."""

    dungeon: Dungeon
    notices: tuple[str, ...]
    text: str
    commands: Span


def read(source: str | bytes) -> Reading:
    return _Reader(InputText(source)).reading()


def recognises(head: str) -> bool:
    """A size, then a row of map symbols of that width."""
    lines = [line.text for line in islice(filled_lines(head), 2)]
    if len(lines) < 2 or not _SIZE.fullmatch(lines[0]) or _NOT_A_TILE.search(lines[1]):
        return False
    # Other puzzles have maps of dots and hashes too, but none has a hero and a boss.
    return lines[0].split()[1] == str(len(lines[1].translate(_NO_SPACES))) and (
        ("@" in head and "M" in head) or any(symbol in head for symbol in "&^")
    )


class _Reader:
    def __init__(self, source: InputText) -> None:
        self.source = source
        self.lines = filled_lines(source.text)
        self.rows: list[Span] = []
        self.width = self.height = 0

    def reading(self) -> Reading:
        source = self.source
        self.read_size()
        tiles = b"".join(self.read_row() for _ in range(self.height))
        span = self.find_commands()
        start = self.only(tiles, HERO, "hero")
        self.only(tiles, BOSS, "boss")
        commands = self.read_commands(span)
        records = Records(source, span.end, tiles, self.width, self.offset_of)
        tiles = tiles.replace(b"@", b".")
        dungeon = Dungeon(self.width, self.height, tiles, start, commands, records.monsters, records.boxes)
        return Reading(dungeon, source.warnings, source.text, span)

    def read_size(self) -> None:
        source, line = self.source, next(self.lines, None)
        if line is None:
            raise InputError("the input is empty; it should start with the number of rows and columns", 1, 1)
        words = first_words(line, 3)
        if len(words) != 2:
            raise source.error(
                line.start,
                "the first line must be the number of rows and columns, such as '7 8', "
                f"not {quoted(line.text)}",
            )
        self.height = source.number(words[0], "the number of rows", MAX_SIDE)
        self.width = source.number(words[1], "the number of columns", MAX_SIDE)
        size = f"{self.height} × {self.width}"
        if self.height * self.width < 2:
            raise source.error(line.start, f"a {size} map has no room for both the hero and the boss")
        if max(self.height, self.width) > JUDGE_SIDE:
            source.warn(
                "size", line.start, f"the map is {size}, and the judge's sides are {JUDGE_SIDE} at most"
            )

    def read_row(self) -> bytes:
        source, line = self.source, next(self.lines, None)
        if line is None:
            raise source.ended(self.too_few_rows("the input ends"))
        if odd := _NOT_A_TILE.search(line.text):
            if not _NOT_A_COMMAND.search(line.text) and (len(line.text) > 1 or self.width > 1 or self.rows):
                raise source.error(line.start, self.too_few_rows("the commands start"))
            hint = _SYMBOL_HINTS.get(odd[0], f"use one of {' '.join(TILES.decode())}")
            raise source.error(line.start + odd.start(), f"unknown map symbol {quoted(odd[0])}; {hint}")
        row = line.text.translate(_NO_SPACES).encode("ascii", "ignore")
        if len(row) != self.width:
            message = (
                f"row {len(self.rows) + 1} of the map has {counted(len(row), 'cell')}, "
                f"but the size says {counted(self.width, 'column')}"
            )
            if not self.rows and len(row) == self.height:
                message += f"; rows come first, so it may have to be '{self.width} {self.height}'"
            raise source.error(symbol_offset(line, self.width), message)
        self.rows.append(line)
        return row

    def too_few_rows(self, what_happens: str) -> str:
        return f"the size says {counted(self.height, 'row')}, but {what_happens} after {len(self.rows)}"

    def offset_of(self, cell: int) -> int:
        return symbol_offset(self.rows[cell // self.width], cell % self.width)

    def only(self, tiles: bytes, tile: int, who: str) -> int:
        first = tiles.find(tile)
        if first < 0:
            raise self.source.error(self.rows[0].start, f"the map has no {who}; put one '{chr(tile)}' on it")
        if (second := tiles.find(tile, first + 1)) >= 0:
            row, column = divmod(first, self.width)
            raise self.source.error(
                self.offset_of(second),
                f"a second {who} '{chr(tile)}'; the map may have only one, "
                f"and the first is at row {row + 1}, column {column + 1}",
            )
        return first

    def find_commands(self) -> Span:
        """They run from the map to the first line that starts with a number."""
        source, map_end = self.source, self.rows[-1].end
        odd = _NOT_A_COMMAND.search(source.text, map_end)
        end = odd.start() if odd else len(source.text)
        if odd:
            line = next(filled_lines(source.text, source.text.rfind("\n", 0, end)))
            if not _NOT_A_TILE.search(line.text) and not source.text[map_end:end].strip():
                raise source.error(end, f"the size says {counted(self.height, 'row')}, but the map has more")
            if line.start != end or not _STARTS_RECORD.match(line.text):
                raise source.error(end, f"unknown command {quoted(odd[0])}; use L, R, U and D")
        text = source.text[map_end:end].rstrip()
        commands = text.lstrip()
        return Span(commands, map_end + len(text) - len(commands))

    def read_commands(self, span: Span) -> str:
        commands = span.text.translate(_NO_SPACES).encode("ascii", "ignore").decode().upper()
        if len(commands) > MAX_COMMANDS:
            raise self.source.error(
                span.start, f"{len(commands):,} commands are past the limit of {MAX_COMMANDS:,}"
            )
        if not 1 <= len(commands) <= JUDGE_COMMANDS:
            found = f"there are {len(commands):,} commands" if commands else "no commands follow the map"
            self.source.warn(
                "commands", span.start, f"{found}, and the judge gives from 1 to {JUDGE_COMMANDS:,}"
            )
        return commands


def symbol_offset(line: Span, index: int) -> int:
    """Where the nth symbol stands, spaces aside, or the span's end if it has fewer."""
    symbol = next(islice(_FILLED.finditer(line.text), index, None), None)
    return line.start + symbol.start() if symbol else line.end
