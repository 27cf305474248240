"""How a program goes about its answer, one replaceable piece for each rule. The defaults are right."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from pysolver.core.grid import Cell, Grid
from pysolver.puzzles.rescue.model import Level, Place, Readings


@dataclass(frozen=True)
class Trip:
    """A route as the program means it. `path` starts at the entry."""

    grid: Grid
    path: Sequence[Cell]
    pickup: Cell | None
    seen_before: Collection[Cell]
    """The cells of the routes of this level's earlier agents."""

    def cost(self, cell: Cell | None) -> int:
        return 0 if cell is None else self.grid[cell]

    @property
    def time(self) -> int:
        return sum(map(self.cost, self.path[1:]))


@dataclass(frozen=True)
class Way:
    """How a leg is chosen: the fastest of those that keep to these limits."""

    forward_only: str = ""
    """The axes, `x` and `y`, along which no move leads away from the exit."""
    counts_moves: bool = False
    greedy: bool = False
    shut_in: Callable[[Cell], Collection[Cell]] = lambda exit_: ()
    """The cells that the way in may not cross, given the exit."""
    shut_out: Callable[[Sequence[Cell]], Collection[Cell]] = lambda way_in: ()
    """The cells that the way out may not cross, given those of the way in."""


FASTEST = Way()


def unchanged(moves: str) -> str:
    return moves


@dataclass(frozen=True)
class Spelling:
    """What happens to the moves as they are printed. Each change undoes itself when done twice."""

    way_in: Callable[[str], str] = unchanged
    way_out: Callable[[str], str] = unchanged
    whole: Callable[[str], str] = unchanged


@dataclass(frozen=True)
class ProgramModel:
    axis: Callable[[Readings], Readings] = lambda readings: readings
    entry: Callable[[Readings], Readings] = lambda readings: readings
    last_agent: Callable[[Readings], Readings] = lambda readings: readings
    levels: slice | None = None
    place: Callable[[Level, Place], Place | None] = lambda level, place: place
    way: Way = FASTEST
    time: Callable[[Trip], int] = lambda trip: trip.time
    cells: Callable[[Trip], int] = lambda trip: len(set(trip.path))
    bits: int | None = None
    """The width of the integers that hold times."""
    numbers: Callable[[int, int], tuple[int, int]] = lambda time, cells: (time, cells)
    compass: Callable[[str], str] = unchanged
    spelling: Spelling = Spelling()

    def readings(self, readings: Readings) -> Readings:
        return self.axis(self.entry(self.last_agent(readings)))
