"""One agent's claim, held against the level: is it right, and if not, where does it go wrong?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pysolver.core.grid import STEPS, Cell, Grid, walk
from pysolver.core.search import search
from pysolver.core.search.field import Field
from pysolver.puzzles.rescue.judging.output_reader import Claim, read_answer
from pysolver.puzzles.rescue.model import Level, Place, Readings
from pysolver.puzzles.rescue.solver import Planner

_SPARE_MOVES = 1_000_000


@dataclass(frozen=True)
class WrongAgent:
    """`level`, `agent` and `move` count from 0."""

    level: int
    agent: int
    moves: str
    """The route as the output gives it, or the start of an endless one."""
    move: int | None
    """The first move that loses time or leaves the grid, if there is one."""
    finding: str


@dataclass(frozen=True)
class Trail:
    """A route, followed until it ends or leaves the grid."""

    cells: set[Cell]
    end: Cell
    time: int
    strays_at: int | None


def follow(grid: Grid, start: Cell, moves: str) -> Trail:
    (x, y), cells, time = start, {start}, 0
    width, height, costs = grid.width, grid.height, grid.costs
    for index, move in enumerate(moves):
        dx, dy = STEPS[move]
        if not (0 <= x + dx < width and 0 <= y + dy < height):
            return Trail(cells, (x, y), time, index)
        x, y = x + dx, y + dy
        cells.add((x, y))
        time += costs[y * width + x]
    return Trail(cells, (x, y), time, None)


def time_between(grid: Grid, from_goal: Field, cell: Cell, goal: Cell) -> int:
    """Walked backwards, a route from the goal pays for the goal and not for the cell."""
    return (from_goal.time_to(cell) or 0) - grid[cell] + grid[goal]


class AgentCheck:
    """Telling right from wrong needs only the level's two searches. Explaining may need a third."""

    def __init__(
        self, level: int, agent: int, planner: Planner, prisoner: Place | None, claim: Claim
    ) -> None:
        self.level, self.agent, self.planner, self.prisoner, self.claim = (
            level,
            agent,
            planner,
            prisoner,
            claim,
        )
        self.grid = planner.level.grid
        self.pickup = planner.level.cell(prisoner, planner.readings) if prisoner else planner.exit

    @cached_property
    def moves(self) -> str:
        """The route, less the rest of an endless one that is already too slow."""
        moves, most = self.claim.moves, 2 * len(self.grid.costs) + _SPARE_MOVES
        if len(moves) > most and follow(self.grid, self.planner.entry, moves[:most]).time > self.fastest:
            return moves[:most]
        return moves

    @property
    def is_endless(self) -> bool:
        return len(self.moves) < len(self.claim.moves)

    @cached_property
    def trail(self) -> Trail:
        return follow(self.grid, self.planner.entry, self.moves)

    @property
    def time(self) -> int:
        return self.planner.start_time + self.trail.time

    @cached_property
    def fastest(self) -> int:
        way_in = self.planner.start_time + (self.planner.from_entry.time_to(self.pickup) or 0)
        return way_in + self._time_out(self.pickup) if self.prisoner else way_in

    def _time_out(self, cell: Cell) -> int:
        return time_between(self.grid, self.planner.from_exit, cell, self.planner.exit)

    @property
    def completes(self) -> bool:
        trail = self.trail
        is_whole = trail.strays_at is None and not self.is_endless
        return is_whole and self.pickup in trail.cells and trail.end == self.planner.exit

    @property
    def right(self) -> bool:
        claim = self.claim
        return (
            claim.time == self.fastest == self.time
            and self.completes
            and claim.cells == len(self.trail.cells)
        )

    def explained(self) -> WrongAgent:
        move, causes = self.trail.strays_at, []
        if not self.completes:
            causes.append(self._unfinished())
        else:
            if self.time > self.fastest:
                move, loss = self._first_loss()
                causes.append(
                    f"the route takes {self.time} s, but the fastest takes {self.fastest} s; "
                    f"{self._move(move)} is the first to lose time ({loss} s)"
                )
            if self.claim.time != self.time:
                causes.append(f"K is {self.claim.time}, but the printed route takes {self.time} s")
            if self.claim.cells != (cells := len(self.trail.cells)):
                # Not `counted`, whose thousands separator would differ from the S beside it.
                different = f"{cells} different cell{'s' * (cells > 1)}"
                causes.append(f"S is {self.claim.cells}, but the printed route has {different}")
        errand = "prisoner at {} {}".format(*self.prisoner) if self.prisoner else "no prisoner"
        finding = f"Level {self.level + 1}, agent {self.agent + 1} ({errand}): {'. '.join(causes)}."
        return WrongAgent(self.level, self.agent, self.moves, move, finding)

    def _unfinished(self) -> str:
        trail, exit_ = self.trail, self.planner.exit
        if trail.strays_at is not None:
            return f"{self._move(trail.strays_at)} leaves the grid"
        if self.is_endless:
            return f"the route goes round in circles, for {len(self.claim.moves):,} moves"
        if not self.claim.moves:
            return f"there is no MAP, so the route never leaves the entry at {self._place(trail.end)}"
        causes = ["misses the prisoner"] if self.prisoner and self.pickup not in trail.cells else []
        if trail.end != exit_:
            causes.append(f"ends at {self._place(trail.end)}, not at the exit {self._place(exit_)}")
        return "the route " + " and ".join(causes)

    def _first_loss(self) -> tuple[int, int]:
        """The first move after which the fastest time is out of reach, and by how much."""
        time, fetched = self.planner.start_time, not self.prisoner or self.planner.entry == self.pickup
        for index, cell in enumerate(walk(self.planner.entry, self.claim.moves)):
            time += self.grid[cell]
            fetched = fetched or cell == self.pickup
            left = self._time_out(cell if fetched else self.pickup)
            if not fetched:
                left += time_between(self.grid, self._from_prisoner, cell, self.pickup)
            if time + left > self.fastest:
                return index, time + left - self.fastest
        raise AssertionError("a slow route has a move that loses time")

    @cached_property
    def _from_prisoner(self) -> Field:
        return search(self.grid).field(self.pickup)

    def _move(self, index: int) -> str:
        origin = follow(self.grid, self.planner.entry, self.claim.moves[:index]).end
        return f"move {index + 1} ({self.claim.moves[index]} from {self._place(origin)})"

    def _place(self, cell: Cell) -> str:
        return "{} {}".format(*self.planner.level.place(cell, self.planner.readings))


def agent_count(levels: Sequence[Level], readings: Readings) -> int:
    return sum(len(level.prisoners) + (not readings.no_last_agent) for level in levels)


def agent_checks(
    levels: Sequence[Level],
    readings: Readings,
    claims: Sequence[Claim],
    planner_of: Callable[[int], Planner] | None = None,
) -> Iterator[AgentCheck]:
    """Pairs agents with claims, for as long as there are both."""
    left = iter(claims)
    for index, level in enumerate(levels):
        planner = planner_of(index) if planner_of else Planner(level, readings)
        for agent, prisoner in enumerate(level.errands(readings)):
            if (claim := next(left, None)) is None:
                return
            yield AgentCheck(index, agent, planner, prisoner, claim)


def wrong_agents(
    levels: Sequence[Level],
    readings: Readings,
    output: str | bytes,
    planner_of: Callable[[int], Planner] | None = None,
) -> Iterator[WrongAgent]:
    """The agents that an output gets wrong, as far as it can be read. Each may cost a search, so it is lazy.

    `planner_of` gives a level's planner by its index, if the caller keeps searched ones.
    """
    claims = read_answer(output, agent_count(levels, readings)).claims
    return (
        agent.explained() for agent in agent_checks(levels, readings, claims, planner_of) if not agent.right
    )
