"""Cheapest routes from one cell to all others.

Costs sit on cells, so a cell costs the same from every side. The first neighbour to reach it is
therefore the cheapest: its time is final at once, and no queue ever holds a stale entry.
"""

from array import array
from collections import defaultdict
from collections.abc import MutableSequence, Sequence
from itertools import compress, count
from operator import itemgetter

from pysolver.core.buckets import Buckets, in_turn, typical_cost
from pysolver.core.field import EAST, NORTH, SOUTH, WEST, Field, Layout
from pysolver.core.grid import Cell, Grid
from pysolver.core.progress import REPORT_EVERY, Progress, unwatched

_BLOCKED = -1
_REACHED = 4


def search(grid: Grid, source: Cell, *, until: Cell | None = None, progress: Progress = unwatched) -> Field:
    """Times and routes from `source`. With `until`, only that cell is sure to be covered."""
    layout = Layout(grid.width, grid.height)
    run = _search_ring if isinstance(grid.costs, bytes) else _search_coarse
    return run(grid, layout, layout.spot(source), layout.spot(until) if until else None, progress)


def _search_ring(grid: Grid, layout: Layout, source: int, goal: int | None, progress: Progress) -> Field:
    """For costs below 256: `ring[k]` holds the cells that are entered k seconds from now.

    One list serves as costs, visited set, times and way back, so a cell takes a single write. Until
    a cell is reached it holds its cost; then a negative mark, `-4 * (departure + 1) + move`, where
    `departure` is the time of the neighbour it was reached from. Buckets are first in, first out,
    which gives the fewest moves when all costs are equal.
    """
    costs, stride = grid.costs, layout.stride
    marks = layout.padded(costs, [_BLOCKED])
    for wall in compress(count(), grid.walls):
        marks[layout.spot_of_index(wall)] = _BLOCKED
    marks[source] = _BLOCKED
    ring: list[list[int]] = [[] for _ in range(_largest_byte(costs) + 1)]
    bucket, mark, done, report_at = [source], -4, 0, REPORT_EVERY
    while goal is None or marks[goal] >= 0:
        north, east, south, west = mark + NORTH, mark + EAST, mark + SOUTH, mark + WEST
        for spot in bucket:
            # Unrolled, because a loop over the four moves takes half as long again.
            if (cost := marks[near := spot - stride]) >= 0:
                marks[near] = north
                ring[cost].append(near)
            if (cost := marks[near := spot + 1]) >= 0:
                marks[near] = east
                ring[cost].append(near)
            if (cost := marks[near := spot + stride]) >= 0:
                marks[near] = south
                ring[cost].append(near)
            if (cost := marks[near := spot - 1]) >= 0:
                marks[near] = west
                ring[cost].append(near)
        done += len(bucket)
        if done >= report_at:
            report_at += REPORT_EVERY
            progress(done / len(costs))
        if not ring[0]:
            wait = 1 if len(ring) > 1 and ring[1] else next(compress(count(), ring), 0)
            if not wait:
                break
            ring = ring[wait:] + ring[:wait]
            mark -= 4 * wait
        bucket, ring[0] = ring[0], []

    def time_at(spot: int) -> int | None:
        index = spot - stride - (spot // stride - 1)
        if spot == source:
            return 0
        if marks[spot] >= 0 or (grid.walls and grid.walls[index]):
            return None
        return ~(marks[spot] >> 2) + costs[index]

    return Field(layout, source, marks, time_at)


def _largest_byte(costs: Sequence[int]) -> int:
    """`max`, but on a large grid of digits one C-level scan settles it."""
    return 9 if isinstance(costs, bytes) and not costs.translate(None, bytes(range(10))) else max(costs)


def _search_coarse(grid: Grid, layout: Layout, source: int, goal: int | None, progress: Progress) -> Field:
    """For any costs: a bucket covers a stretch of time, and is sorted when its turn comes."""
    costs, stride = layout.padded(grid.costs, _zeros_like(grid.costs)), layout.stride
    came = layout.padded(grid.walls or bytes(len(grid.costs)), [1])
    came[source] = _REACHED
    times: MutableSequence[int] = _zeros_like(grid.costs, "Q") * len(came)
    # Buckets are far narrower than a typical cost, so that few cells land in the one being read.
    shift = max(0, typical_cost(grid.costs).bit_length() - 3)
    north, east, south, west = (_REACHED + move for move in (NORTH, EAST, SOUTH, WEST))
    buckets: Buckets[tuple[int, int]] = defaultdict(list, {0: [(0, source)]})
    done, report_at = 0, REPORT_EVERY
    for bucket in in_turn(buckets, key=itemgetter(0)):
        for departure, spot in bucket:
            if not came[near := spot - stride]:
                came[near] = north
                times[near] = time = departure + costs[near]
                buckets[time >> shift].append((time, near))
            if not came[near := spot + 1]:
                came[near] = east
                times[near] = time = departure + costs[near]
                buckets[time >> shift].append((time, near))
            if not came[near := spot + stride]:
                came[near] = south
                times[near] = time = departure + costs[near]
                buckets[time >> shift].append((time, near))
            if not came[near := spot - 1]:
                came[near] = west
                times[near] = time = departure + costs[near]
                buckets[time >> shift].append((time, near))
        if goal is not None and came[goal]:
            break
        if (done := done + len(bucket)) >= report_at:
            report_at += REPORT_EVERY
            progress(done / len(grid.costs))
    moves = bytes(came)
    return Field(layout, source, moves, lambda spot: times[spot] if moves[spot] >= _REACHED else None)


def _zeros_like(costs: Sequence[int], typecode: str = "") -> "array[int] | list[int]":
    """One zero, in an array if the costs fit 32 bits (their sums then fit 64), else in a list."""
    if isinstance(costs, array) and costs.itemsize <= 4:
        return array(typecode or costs.typecode, [0])
    return [0]
