"""What the page is told. Cells are indexes, row by row."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from pysolver.puzzles.protocol import Int32s
from pysolver.puzzles.rpg.model import Code, Ending, Hero

Kind = Literal["move", "bump", "box", "trap", "fight", "level", "revival", "end"]
"""A turn's kind is the last in this list that any of its events has."""


class Entry(TypedDict):
    """One turn, and the hero as it left them. Turn 0 is the state before any, and has no command."""

    turn: int
    command: str
    hero: Hero
    brief: str
    log: list[str]


class Summary(TypedDict):
    width: int
    height: int
    tiles: bytes | bytearray
    """The map's symbols, with floor under the hero."""
    path: Int32s
    """The hero's cell after each turn, from turn 0. `kinds` and `health` run alongside."""
    kinds: bytearray
    kindNames: Sequence[Kind]
    health: bytearray
    """HP as a share of 255."""
    played: str
    """The commands that were carried out."""
    labels: list[tuple[int, str]]
    opening: Entry
    falls: list[tuple[int, int]]
    """The turn and the cell of each death that RE undid."""
    clearedCells: Int32s
    clearedTurns: Int32s
    """The cells that became floor, in order, and when."""
    commands: int
    outcome: Ending
    killer: str | None
    slots: int
    effects: Mapping[Code, str]


class Differences(TypedDict):
    findings: Sequence[str]
    cells: list[tuple[int, str]]
    """Each wrong cell, and the symbol that the output has there."""
