"""Cheapest routes from one cell to all others, with four moves.

Costs sit on cells, so a cell costs the same from every side. The first neighbour to reach it is
therefore the cheapest: its time is final at once, and no queue ever holds a stale entry.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter

from pysolver.core.grid import Cell, Grid
from pysolver.core.progress import REPORT_EVERY, Progress, unwatched
from pysolver.core.search.buckets import Buckets, in_turn, typical_cost
from pysolver.core.search.field import EAST, NORTH, SOUTH, WEST, Field, Layout
from pysolver.core.search.ring import search_ring

_REACHED = 4


class StraightSearch:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._layout = grid, Layout(grid.width, grid.height)

    def field(self, source: Cell, *, until: Cell | None = None, progress: Progress = unwatched) -> Field:
        """Times and routes from `source`. With `until`, only that cell is sure to be covered."""
        run, layout = search_ring if isinstance(self._grid.costs, bytes) else _search_coarse, self._layout
        return run(self._grid, layout, layout.spot(source), layout.spot(until) if until else None, progress)

    def moves(self, source: Cell, goal: Cell, progress: Progress = unwatched) -> str | None:
        """None if there is no route."""
        field = self.field(source, until=goal, progress=progress)
        return None if field.time_to(goal) is None else field.moves_to(goal)


def _search_coarse(grid: Grid, layout: Layout, source: int, goal: int | None, progress: Progress) -> Field:
    """For any costs: a bucket covers a stretch of time, and is sorted when its turn comes."""
    costs, stride = layout.padded(grid.costs, _zeros_like(grid.costs)), layout.stride
    came = layout.padded(grid.walls or bytes(len(grid.costs)), [1])
    came[source] = _REACHED
    # Buckets are narrower than a typical cost, so that few cells land in the one being read.
    shift = max(0, typical_cost(grid.costs).bit_length() - 2)
    north, east, south, west = (_REACHED + move for move in (NORTH, EAST, SOUTH, WEST))
    buckets: Buckets[tuple[int, int]] = defaultdict(list, {0: [(0, source)]})
    done, report_at = 0, REPORT_EVERY
    for bucket in in_turn(buckets, key=itemgetter(0)):
        for departure, spot in bucket:
            if not came[near := spot - stride]:
                came[near] = north
                time = departure + costs[near]
                buckets[time >> shift].append((time, near))
            if not came[near := spot + 1]:
                came[near] = east
                time = departure + costs[near]
                buckets[time >> shift].append((time, near))
            if not came[near := spot + stride]:
                came[near] = south
                time = departure + costs[near]
                buckets[time >> shift].append((time, near))
            if not came[near := spot - 1]:
                came[near] = west
                time = departure + costs[near]
                buckets[time >> shift].append((time, near))
        if goal is not None and came[goal]:
            break
        if (done := done + len(bucket)) >= report_at:
            report_at += REPORT_EVERY
            progress(done / len(grid.costs))
    moves = bytes(came)
    return Field(layout, source, moves, _clock(layout, source, moves, costs))


def _clock(layout: Layout, source: int, moves: bytes, costs: Sequence[int]) -> Callable[[int], int | None]:
    """Adds a time up along its route when it is first asked for.

    Few cells are ever asked about, and storing every time would slow the search by a seventh.
    """
    times, known = _zeros_like(costs, "Q") * len(moves), bytearray(len(moves))
    known[source] = True
    offsets = tuple(layout.offsets.values())

    def time_at(spot: int) -> int | None:
        if moves[spot] < _REACHED:
            return None
        trail = []
        while not known[spot]:
            trail.append(spot)
            spot -= offsets[moves[spot] & 3]
        time = times[spot]
        for spot in reversed(trail):
            times[spot] = time = time + costs[spot]
            known[spot] = True
        return time

    return time_at


def _zeros_like(costs: Sequence[int], typecode: str = "") -> "array[int] | list[int]":
    """One zero, in an array if the costs fit 32 bits (their sums then fit 64), else in a list."""
    if isinstance(costs, array) and costs.itemsize <= 4:
        return array(typecode or costs.typecode, [0])
    return [0]
