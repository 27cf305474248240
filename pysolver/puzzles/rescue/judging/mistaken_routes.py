"""The legs that a program with a mistaken way of choosing them would take, or could have taken."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from pysolver.core.grid import STEPS, Cell, backwards, walk
from pysolver.puzzles.rescue.judging.agent_check import time_between
from pysolver.puzzles.rescue.judging.program_model import FASTEST, Way
from pysolver.puzzles.rescue.solver import Planner


@dataclass(frozen=True)
class Leg:
    """From the entry to a cell, or from a cell to the exit."""

    planner: Planner
    way: Way
    start: Cell
    goal: Cell
    shut: Collection[Cell]

    def choose(self) -> str | None:
        """None if the way's limits leave no route."""
        planner = self.planner
        if self.way is FASTEST:
            if self.start == planner.entry:
                return planner.from_entry.moves_to(self.goal)
            return backwards(planner.from_exit.moves_to(self.start))
        if not self.way.greedy:
            return self._search()
        moves, cell = "", self.start
        while cell != self.goal:
            move, cell = min(self._steps(cell), key=lambda step: planner.level.grid[step[1]])
            moves += move
        return moves

    def could_be(self, path: Sequence[Cell]) -> bool:
        """`path` is the cells entered, which lie in the grid and end at the goal."""
        grid = self.planner.level.grid
        if self.way is not FASTEST:
            for cell, entered in zip([self.start, *path], path, strict=False):
                open_cells = [near for _, near in self._steps(cell)]
                if entered not in open_cells:
                    return False
                if self.way.greedy and grid[entered] > min(grid[near] for near in open_cells):
                    return False
        time = sum(grid[cell] for cell in path)
        if self.way.greedy or self.way.counts_moves or time == self._least_time():
            return True
        best = self.choose()
        return best is not None and time == sum(grid[cell] for cell in walk(self.start, best))

    def _least_time(self) -> int:
        planner = self.planner
        if self.start == planner.entry:
            return planner.from_entry.time_to(self.goal) or 0
        return time_between(planner.level.grid, planner.from_exit, self.start, self.goal)

    def _steps(self, cell: Cell) -> Iterator[tuple[str, Cell]]:
        for move, (dx, dy) in STEPS.items():
            near, axis = (cell[0] + dx, cell[1] + dy), int(dy != 0)
            # The goal is never behind the start, so a move that leads away from it could not be made good.
            recedes = abs(near[axis] - self.goal[axis]) > abs(cell[axis] - self.goal[axis])
            if recedes and "xy"[axis] in self.way.forward_only:
                continue
            if near in self.planner.level.grid and (near == self.goal or near not in self.shut):
                yield move, near

    def _search(self) -> str | None:
        """The core's search is faster, but knows no one-way moves."""
        grid, came, queue = self.planner.level.grid, {self.start: ""}, [(0, self.start)]
        while queue and self.goal not in came:
            time, cell = heappop(queue)
            for move, near in self._steps(cell):
                if near not in came:
                    came[near] = move
                    heappush(queue, (time + (1 if self.way.counts_moves else grid[near]), near))
        if self.goal not in came:
            return None
        moves, cell = [], self.goal
        while move := came[cell]:
            moves.append(move)
            cell = cell[0] - STEPS[move][0], cell[1] - STEPS[move][1]
        return "".join(reversed(moves))


def leg_in(planner: Planner, way: Way, goal: Cell) -> Leg:
    return Leg(planner, way, planner.entry, goal, set(way.shut_in(planner.exit)))


def leg_out(planner: Planner, way: Way, way_in: Sequence[Cell]) -> Leg:
    """`way_in` is the cells from the entry to the prisoner, both included."""
    return Leg(planner, way, way_in[-1], planner.exit, set(way.shut_out(way_in)))
