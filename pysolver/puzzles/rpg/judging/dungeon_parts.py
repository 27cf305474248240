"""A dungeon as a few things on floor, which is the easy form to build or change one in."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from pysolver.puzzles.rpg.model import FLOOR, Accessory, Dungeon, Gear, Item, Monster


class Thing(NamedTuple):
    """Anything but floor."""

    tile: int
    content: Monster | Item | None = None


def things_in(dungeon: Dungeon) -> dict[int, Thing]:
    """Monsters and boxes keep the order of their lines, which a program's mistake may depend on."""
    bare = {cell: None for cell, tile in enumerate(dungeon.tiles) if tile in b"#^"}
    contents: dict[int, Monster | Item | None] = {**dungeon.monsters, **dungeon.boxes, **bare}
    return {cell: Thing(dungeon.tiles[cell], content) for cell, content in contents.items()}


def assemble(height: int, width: int, start: int, things: Mapping[int, Thing], commands: str) -> Dungeon:
    tiles = bytearray([FLOOR]) * (height * width)
    for cell, thing in things.items():
        tiles[cell] = thing.tile
    monsters = {cell: held for cell, (_, held) in things.items() if isinstance(held, Monster)}
    boxes = {cell: held for cell, (_, held) in things.items() if isinstance(held, Gear | Accessory)}
    return Dungeon(width, height, bytes(tiles), start, commands, monsters, boxes)


def short_name(number: int) -> str:
    """A, B, ... Z, AA, AB, ..."""
    rest, letter = divmod(number, len(ascii_uppercase))
    return (short_name(rest - 1) if rest else "") + ascii_uppercase[letter]
