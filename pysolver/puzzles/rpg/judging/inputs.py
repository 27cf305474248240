"""Inputs made to order: a tiny one for each rule's edge, and the largest that the judge allows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from string import ascii_letters

from pysolver.puzzles.rpg.judging.dungeon_parts import Thing, assemble, short_name
from pysolver.puzzles.rpg.model import (
    BOSS,
    BOX,
    CODES,
    JUDGE_BONUS,
    JUDGE_COMMANDS,
    JUDGE_NAME,
    JUDGE_NUMBER,
    JUDGE_SIDE,
    MONSTER,
    Accessory,
    Dungeon,
    Gear,
    Item,
    Monster,
)

# A map and its commands. Rows are parted by `/`. `W3`, `A3` and a code are boxes. `&` and `M` may be
# followed by attack, defence, HP and EXP, which are otherwise 1.
_CORNERS = (
    # Walking and ending
    ("@ M", "R"),
    ("@ M", "RL"),
    ("@ M", "L"),
    ("@ . M", "RUDLL"),
    ("@ # M", "RR"),
    (". . . / . @ . / . . M", "UL"),
    (". . . / . @ . / M . .", "DR"),
    ("@ / . / M", "DD"),
    ("@ M20,1,20,1", "R"),
    ("@ &9,1,20,1 M", "RR"),
    # Traps
    ("@ ^ M", "R"),
    ("@ ^ . M", "RRLL"),
    ("@ ^ M", "RU"),
    ("@ ^ # M", "RR"),
    ("@ ^ M", "RUUUU"),
    ("@ &1,1,2,1 ^ M", "RRUUU"),
    ("@ A3 DX ^ M", "RRRU"),
    # Gear and slots
    ("@ W3 W1 A3 A1 M", "RRRR"),
    ("@ W10 A10 M", "RR"),
    ("@ W2 A2 M6,1,6,1", "RRR"),
    ("@ CU CU . M", "RRR"),
    ("@ CU CU HR EX DX ^ M", "RRRRRR"),
    ("@ CU HR EX HU DX ^ M", "RRRRRR"),
    ("@ CU HR EX HU CO DX ^ M", "RRRRRRR"),
    ("@ CU HR EX HU CO RE DX ^ M", "RRRRRRRR"),
    # Fights
    ("@ M1,1,2,1", "R"),
    ("@ M4,1,3,1", "R"),
    ("@ M12,1,2,1", "R"),
    ("@ M12,1,3,1", "R"),
    ("@ &12,1,3,1 M", "R"),
    ("@ ^ M9,1,2,1", "RUUR"),
    ("@ M1,5,3,1", "R"),
    ("@ M3,5,3,1", "R"),
    ("@ W1 M3,1,3,1", "RR"),
    # EXP, levels, EX and HR
    ("@ M1,1,1,5", "R"),
    ("@ &4,1,2,7 M", "R"),
    ("@ &1,1,1,20 M", "R"),
    ("@ &1,1,1,5 &1,1,1,9 M", "RRR"),
    ("@ EX &1,1,1,3 M", "RR"),
    ("@ EX &1,1,1,2 &1,1,1,2 M", "RRRR"),
    ("@ &1,1,1,5 EX &1,1,1,4 M", "RRRR"),
    ("@ &1,1,1,5 EX M1,1,1,5", "RRR"),
    ("@ &1,1,1,5 EX M1,1,1,9", "RRR"),
    ("@ HR & M", "RR"),
    ("@ HR ^ & M", "RRR"),
    ("@ HR ^ M", "RRR"),
    # RE
    ("@ RE &20,1,20,1 M", "RR"),
    ("@ RE M20,1,20,1", "RRRR"),
    ("@ RE M12,1,3,1", "RRRR"),
    ("@ RE ^ M", "RRUUU"),
    ("@ &1,1,1,5 RE M20,9,20,1", "RRR"),
    ("RE @ RE M20,1,20,1", "RRLRRR"),
    ("^ DX @ CU HR EX RE M20,1,20,1", "RRRRRLL"),
    ("^ @ DX RE M20,1,20,1", "RRRL"),
    ("W3 @ CO RE M12,1,13,1", "RRRLRRRR"),
    ("W3 @ HU RE M12,1,8,1", "RRRLRRRR"),
    # CO, DX and HU
    ("@ CO M3,1,6,1", "RR"),
    ("@ CO W2 &3,1,7,1 &3,1,7,1 M", "RRRR"),
    ("@ CO DX M3,1,5,1", "RRR"),
    ("@ CO DX &3,1,5,1 M", "RRR"),
    ("@ DX M3,1,5,1", "RR"),
    ("@ HU ^ M", "RRR"),
    ("@ HU ^ M5,1,3,1", "RRR"),
    ("@ HU ^ &5,1,2,1 M", "RRR"),
)


def corners() -> Iterator[Dungeon]:
    yield from (dungeon_of(layout, commands) for layout, commands in _CORNERS)
    # Names that programs trip on: a Boss who is not the boss, a box's letter, and the longest.
    for names in (("Boss", "Salamander"), ("W", "O")):
        dungeon = dungeon_of("@ & . M20,1,20,1", "RRR")
        named = zip(names, dungeon.monsters.items(), strict=True)
        yield replace(dungeon, monsters={cell: replace(it, name=name) for name, (cell, it) in named})


def dungeon_of(layout: str, commands: str) -> Dungeon:
    rows = [row.split() for row in layout.split("/")]
    words = [word for row in rows for word in row]
    things = {cell: _thing(word, cell) for cell, word in enumerate(words) if word not in ".@"}
    return assemble(len(rows), len(rows[0]), words.index("@"), things, commands)


def _thing(word: str, cell: int) -> Thing:
    if word[0] in "&M":
        numbers = map(int, (word[1:] or "1,1,1,1").split(","))
        return Thing(ord(word[0]), Monster("Boss" if word[0] == "M" else short_name(cell), *numbers))
    if word[0] in "WA":
        return Thing(BOX, Gear("weapon" if word[0] == "W" else "armour", int(word[1:])))
    return next((Thing(BOX, Accessory(code)) for code in CODES if code == word), Thing(ord(word[0])))


def extremes() -> Iterator[Dungeon]:
    """For arrays one too short, and slow reading: the most cells, commands, records and letters."""
    side, last = JUDGE_SIDE, JUDGE_SIDE**2 - 1
    snake = (("R" * (side - 1) + "D" + "L" * (side - 1) + "D") * side)[:JUDGE_COMMANDS]
    names = ("".join(letters) for letters in product(ascii_letters, repeat=JUDGE_NAME))

    def monster(tile: int, strength: int) -> Thing:
        return Thing(tile, Monster(next(names), strength, strength, strength, JUDGE_NUMBER))

    horde = {cell: monster(MONSTER, min(JUDGE_NUMBER, 1 + cell // 4)) for cell in range(1, last + 1)}
    yield assemble(side, side, 0, horde | {JUDGE_COMMANDS: monster(BOSS, JUDGE_NUMBER)}, snake)

    items: list[Item] = [Gear("weapon", JUDGE_BONUS), Gear("armour", JUDGE_BONUS), *map(Accessory, CODES)]
    hoard = {cell: Thing(BOX, items[cell % len(items)]) for cell in range(1, last)}
    yield assemble(side, side, 0, hoard | {last: monster(BOSS, JUDGE_NUMBER)}, snake)

    rim = "".join(command * side for command in "ULDR") * side
    yield assemble(side, side, last, {side + 1: monster(BOSS, 1)}, rim[:JUDGE_COMMANDS])
    for height, width, command in ((1, side, "R"), (side, 1, "D")):
        yield assemble(height, width, 0, {side - 1: monster(BOSS, JUDGE_NUMBER)}, command * JUDGE_COMMANDS)
