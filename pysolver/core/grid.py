"""A rectangle of costs, and the four moves over it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Cell = tuple[int, int]
"""Column and row, both from 0, from the top left of the printed grid."""

STEPS: dict[str, Cell] = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_OPPOSITE = str.maketrans("NESW", "SWNE")


@dataclass(frozen=True)
class Grid:
    """`costs` runs row by row: `bytes` when all are below 256, which is the fastest, else an array.

    `walls` is empty, or has a byte for each cell that is 1 on a wall and 0 elsewhere.
    """

    width: int
    height: int
    costs: Sequence[int]
    walls: bytes = b""

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> int:
        return self.costs[cell[1] * self.width + cell[0]]

    def rows(self) -> Iterator[Sequence[int]]:
        return (self.costs[start : start + self.width] for start in range(0, len(self.costs), self.width))


def walk(start: Cell, moves: str) -> Iterator[Cell]:
    """The cells that the moves enter, in order."""
    x, y = start
    for move in moves:
        dx, dy = STEPS[move]
        x, y = x + dx, y + dy
        yield x, y


def backwards(moves: str) -> str:
    """The same route, walked from its other end."""
    return moves[::-1].translate(_OPPOSITE)
