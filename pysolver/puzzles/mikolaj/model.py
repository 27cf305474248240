"""Mikołaj's words: the scene, its children and the events of the show."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pysolver.core.grid import STEPS

MIN_SIDE = 3
MAX_SIDE = 200
ENDING_SECONDS = 2

SNOW = "."
PRESENT = "*"
Kind = Literal["boy", "girl", "wizard"]
KINDS: dict[str, Kind] = {"b": "boy", "g": "girl", "w": "wizard"}

Walker = Literal["devil", "angel", "mikolaj"]
Action = Literal["appear", "move", "sack", "free", "present", "vanish", "stop"]
WALKERS: tuple[Walker, ...] = ("devil", "angel", "mikolaj")

Place = tuple[int, int]
"""X and Y, both from 1, from the top left."""


@dataclass(frozen=True)
class Scene:
    """`fields` has a small letter or a dot for each field, row by row; a field's number is its index."""

    width: int
    height: int
    fields: str

    def children(self) -> list[int]:
        return [field for field, symbol in enumerate(self.fields) if symbol != SNOW]

    def place(self, field: int) -> Place:
        row, column = divmod(field, self.width)
        return column + 1, row + 1

    def who(self, child: int) -> str:
        x, y = self.place(child)
        return f"{KINDS[self.fields[child]]} at {x},{y}"

    def on_border(self, field: int) -> bool:
        x, y = self.place(field)
        return x in (1, self.width) or y in (1, self.height)

    def offsets(self) -> dict[str, int]:
        """What each of the four moves adds to a field's number."""
        return {move: dy * self.width + dx for move, (dx, dy) in STEPS.items()}

    def heading(self, field: int) -> str:
        """The way that the walk runs along this field's row: east on the bottom one, then by turns."""
        return "EW"[(self.height - 1 - field // self.width) % 2]

    def with_symbols(self, symbols: dict[int, str]) -> "Scene":
        fields = "".join(symbols.get(field, symbol) for field, symbol in enumerate(self.fields))
        return Scene(self.width, self.height, fields)

    def text(self) -> str:
        starts = range(0, len(self.fields), self.width)
        return "".join(self.fields[start : start + self.width] + "\n" for start in starts)


class Event(NamedTuple):
    """One step of the show. `x`, `y` and `facing` are the walker's, once the step is done.

    The spells, which are "sack", "free" and "present", act on the field `ahead`.
    """

    walker: Walker
    action: Action
    x: int
    y: int
    facing: str

    @property
    def ahead(self) -> Place:
        dx, dy = STEPS[self.facing]
        return self.x + dx, self.y + dy
