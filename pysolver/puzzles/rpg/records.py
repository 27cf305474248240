"""The lines that say what each `&`, `M` and `B` holds."""

import re
from collections.abc import Callable

from pysolver.core.text import Span, counted, filled_lines, line_number, quoted
from pysolver.puzzles.rpg.input_text import InputText, first_words
from pysolver.puzzles.rpg.model import (
    BOSS,
    BOX,
    CODES,
    JUDGE_BONUS,
    JUDGE_NAME,
    JUDGE_NUMBER,
    MAX_NUMBER,
    MAX_SIDE,
    MONSTER,
    TILE_NAMES,
    WALL,
    Accessory,
    Gear,
    Item,
    Monster,
)

_LINE = re.compile(r"\S[^\n]*")
_NEEDS_LINE = re.compile(rb"[&MB]")
_MONSTER_FORM = "row column name attack defence hp exp"
_BOX_FORMS = "'row column W n', 'row column A n' or 'row column O code'"

# The usual spellings, ready made. Looking a word up here reads it and checks its limit in one step.
_INDEXES = {str(n + 1): n for n in range(MAX_SIDE)}
_NUMBERS = {str(n): n for n in range(1, JUDGE_NUMBER + 1)}
_ITEMS: dict[tuple[str, str], Item] = {
    **{("W", str(n)): Gear("weapon", n) for n in range(1, JUDGE_BONUS + 1)},
    **{("A", str(n)): Gear("armour", n) for n in range(1, JUDGE_BONUS + 1)},
    **{("O", code): Accessory(code) for code in CODES},
}


class Records:
    """Reads from `start` to the end of the text. `offset_of` finds a map cell in the text, for errors."""

    def __init__(
        self, source: InputText, start: int, tiles: bytes, width: int, offset_of: Callable[[int], int]
    ) -> None:
        self._source, self._start, self._offset_of = source, start, offset_of
        self._tiles, self._width, self._height = tiles, width, len(tiles) // width
        self.monsters: dict[int, Monster] = {}
        self.boxes: dict[int, Item] = {}
        self._names: set[str] = set()
        for line in _LINE.finditer(source.text, start):
            if not self._read_usual(line[0].split(None, 7)):
                self._read_carefully(Span(line[0].rstrip(), line.start()))
        self._check_complete()

    def _read_usual(self, words: list[str]) -> bool:
        """A shortcut for a line with nothing to remark on, of which the judge may give 10,000."""
        try:
            column = _INDEXES[words[1]]
            cell = _INDEXES[words[0]] * self._width + column
            tile = self._tiles[cell] if column < self._width else WALL
            if tile == BOX and len(words) == 4 and cell not in self.boxes:
                self.boxes[cell] = _ITEMS[words[2], words[3]]
                return True
            _, _, name, attack, defence, hp, exp = words
            monster = Monster(name, _NUMBERS[attack], _NUMBERS[defence], _NUMBERS[hp], _NUMBERS[exp])
        except (LookupError, ValueError):
            return False
        if tile not in b"&M" or cell in self.monsters or name in self._names or not _suits_judge(name):
            return False
        self.monsters[cell] = monster
        self._names.add(name)
        return True

    def _read_carefully(self, line: Span) -> None:
        words = first_words(line, 12)
        if len(words) < 3 or not any(map(str.isdigit, words[0].text[:2])):
            raise self._source.error(
                line.start,
                f"expected a monster ('{_MONSTER_FORM}') or a box ({_BOX_FORMS}), "
                f"and this is {quoted(line.text)}",
            )
        cell = self._cell(words)
        if cell in self.monsters or cell in self.boxes:
            raise self._source.error(
                line.start, f"{self._place(cell)} is already described on line {self._first_line(cell)}"
            )
        if self._tiles[cell] == BOX:
            self.boxes[cell] = self._item(cell, words)
        else:
            self.monsters[cell] = self._monster(cell, words)

    def _place(self, cell: int) -> str:
        return f"row {cell // self._width + 1}, column {cell % self._width + 1}"

    def _row_and_column(self, words: list[Span]) -> tuple[int, int]:
        number = self._source.number
        return number(words[0], "a row", MAX_NUMBER), number(words[1], "a column", MAX_NUMBER)

    def _first_line(self, cell: int) -> int:
        place, text = (cell // self._width + 1, cell % self._width + 1), self._source.text
        lines = filled_lines(text, self._start)
        first = next(line for line in lines if self._row_and_column(first_words(line, 2)) == place)
        return line_number(text, first.start)

    def _tile_at(self, row: int, column: int) -> int | None:
        inside = 1 <= row <= self._height and 1 <= column <= self._width
        return self._tiles[(row - 1) * self._width + column - 1] if inside else None

    def _cell(self, words: list[Span]) -> int:
        row, column = self._row_and_column(words)
        tile = self._tile_at(row, column)
        if tile in (MONSTER, BOSS, BOX):
            return (row - 1) * self._width + column - 1
        if tile is None:
            message = f"row {row}, column {column} is outside the {self._height} × {self._width} map"
        else:
            message = f"row {row}, column {column} holds no monster or box: it is {TILE_NAMES[tile]}"
        wanted = (BOX,) if len(words) <= 4 else (MONSTER, BOSS)
        if row and column and self._tile_at(column, row) in wanted:
            message += f"; the row comes first, and '{column} {row}' would fit"
        elif not (row and column) or self._tile_at(row + 1, column + 1) in wanted:
            message += "; rows and columns count from 1"
        raise self._source.error(words[0].start, message)

    def _monster(self, cell: int, words: list[Span]) -> Monster:
        source, name = self._source, words[2]
        if len(words) != 7:
            has = counted(len(words), "word") if len(words) < 12 else "more"
            message = f"{self._place(cell)} holds a monster, whose line has 7 words ('{_MONSTER_FORM}')"
            message += f", but this has {has}"
            if len(words) > 7 and words[3].text.isalpha():
                message += "; a name is one word"
            raise source.error(words[7].start if len(words) > 7 else name.start, message)
        if not name.text.isprintable():
            raise source.error(name.start, f"the name {quoted(name.text)} has a control character in it")
        if not _suits_judge(name.text):
            source.warn("name", name.start, f"{quoted(name.text)} is not 1 to {JUDGE_NAME} English letters")
        if name.text in self._names:
            source.warn("unique", name.start, f"two monsters are named {quoted(name.text)}")
        self._names.add(name.text)
        labels = ("attack", "defence", "HP", "EXP")
        numbers = (
            self._number(word, f"a monster's {label}", JUDGE_NUMBER)
            for word, label in zip(words[3:], labels, strict=True)
        )
        return Monster(name.text, *numbers)

    def _item(self, cell: int, words: list[Span]) -> Item:
        source = self._source
        if len(words) != 4:
            raise source.error(
                words[2].start, f"{self._place(cell)} holds a box, whose line has 4 words: {_BOX_FORMS}"
            )
        kind, value = words[2].text.upper(), words[3]
        if kind == "W":
            return Gear("weapon", self._number(value, "a weapon's bonus", JUDGE_BONUS))
        if kind == "A":
            return Gear("armour", self._number(value, "an armour's bonus", JUDGE_BONUS))
        if kind != "O":
            raise source.error(
                words[2].start,
                f"unknown kind of box {quoted(words[2].text)}; use W (weapon), A (armour) "
                "or the letter O (accessory)",
            )
        if (kind, value.text.upper()) not in _ITEMS:
            raise source.error(
                value.start, f"unknown accessory code {quoted(value.text)}; use one of {' '.join(CODES)}"
            )
        return _ITEMS[kind, value.text.upper()]

    def _number(self, word: Span, what: str, judge_limit: int) -> int:
        value = self._source.number(word, what, MAX_NUMBER)
        if not 1 <= value <= judge_limit:
            message = f"{what} is {value:,}, and the judge's is from 1 to {judge_limit}"
            self._source.warn(f"numbers to {judge_limit}", word.start, message)
        return value

    def _check_complete(self) -> None:
        tiles = self._tiles
        if len(self.monsters) + len(self.boxes) == sum(map(tiles.count, b"&MB")):
            return
        cells = (found.start() for found in _NEEDS_LINE.finditer(tiles))
        cell = next(cell for cell in cells if cell not in self.monsters and cell not in self.boxes)
        row, column = cell // self._width + 1, cell % self._width + 1
        thing = {BOX: "box", BOSS: "boss", MONSTER: "monster"}[tiles[cell]]
        example = "W 1" if thing == "box" else "Name 1 1 1 1"
        raise self._source.error(
            self._offset_of(cell),
            f"the {thing} '{chr(tiles[cell])}' at {self._place(cell)} has no line; "
            f"add one below the commands, such as '{row} {column} {example}'",
        )


def _suits_judge(name: str) -> bool:
    return len(name) <= JUDGE_NAME and name.isascii() and name.isalpha()
