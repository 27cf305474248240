"""The search for broad grids of large costs, in which big integers do the loop over the cells.

Counted from the source's corner, diagonal k holds the cells with x + y = k. Every move leads to the next
diagonal or to the one before. A diagonal is packed into one integer, a lane for each cell, so a few
subtractions and masks let all its cells take the best offer of a neighbouring diagonal. The top bit of each
lane is a guard: it keeps a borrow from spreading, and is left standing where the lane was the greater.

This is Bellman and Ford's method, and so right in any order: every value is that of a real route, and once no
diagonal can improve a neighbour, none has a better one. A cell's move is rewritten only by a strictly better
offer, so the moves form no circle, even over free cells. The order decides only the speed. Sweeps over the
whole grid would take more than a hundred rounds, as a route along an edge turns that often. But it seldom
turns back for long, so the front moves on by two diagonals, and the sweep then goes back only as far as
anything changes.

A lane counts down, from `_TOP` at the source. So 0 means "not reached", which is also what a shift brings in.
"""

import sys
from array import array

from pysolver.core.grid import Cell, Grid
from pysolver.core.progress import REPORT_EVERY, Progress
from pysolver.core.search.corner import Corner
from pysolver.core.search.field import Field, Layout

_BITS = 32
_TOP = (1 << _BITS - 1) - 1
# Work is counted in offers and not by the clock, so that routes are the same on every machine.
_OFFERS_A_DIAGONAL = 22
"""About what a queue takes over the same cells. Random costs need 13."""
_FIRST_CREDIT = 300


def suits_sweeps(grid: Grid) -> bool:
    """Whether the times are likely to fit the lanes."""
    if not isinstance(grid.costs, array) or sys.byteorder != "little":
        return False
    sample = grid.costs[:: len(grid.costs) // 1021 | 1]
    # A route mostly has the choice of two cells.
    return sum(map(min, sample, sample[1:])) * (grid.width + grid.height) < _TOP * len(sample)


def search_sweeps(grid: Grid, layout: Layout, source: Cell, progress: Progress) -> Field | None:
    """None where a queue is quicker, as in a maze, or where the times did not fit after all."""
    diagonals = _Diagonals(grid, Corner(grid, source))
    if not diagonals.settle(progress) or not diagonals.all_reached():
        return None
    return diagonals.field(layout, layout.spot(source))


class _Diagonals:
    def __init__(self, grid: Grid, corner: Corner) -> None:
        self._grid, self._corner = grid, corner
        self._guards = [0]
        """By the number of lanes."""
        for _ in range(min(grid.width, grid.height) + 1):
            self._guards.append(self._guards[-1] << _BITS | _TOP + 1)
        self._twos = self._guards[-1] >> _BITS - 2
        self._lanes, self._costs = [1], [0]
        self._arrivals = [_TOP]
        """What is left before the cell's own cost is paid. It starts at that cost, which leaves 0."""
        self._moves = [0]
        """As in `Corner.moves`."""

    def _pack_next(self) -> bool:
        """False if a cost is too large for its lane."""
        ys, cells = self._corner.diagonal(len(self._lanes), self._grid.width, 0)
        costs = int.from_bytes(self._grid.costs[cells], "little")
        self._lanes.append(len(ys))
        self._costs.append(costs)
        self._arrivals.append(costs)
        self._moves.append(0)
        return not costs & self._guards[len(ys)]

    def _offer(self, giver: int, taker: int) -> bool:
        """Whether any cell of `taker` got better. A subtraction or a shift takes four times a mask's time."""
        left, is_back = self._arrivals[giver] - self._costs[giver], taker < giver
        # Lanes run down the grid. Past the first row's end, each diagonal starts a row lower than the last.
        if giver + taker < 2 * self._grid.width - 1:
            across, down = left, left >> _BITS if is_back else left << _BITS
        else:
            across, down = left << _BITS if is_back else left >> _BITS, left
        lanes = self._lanes[taker]
        spare_guards, guards = self._guards[lanes + 1], self._guards[lanes]
        chosen = (across | spare_guards) - down & guards
        takes_across = chosen - (chosen >> _BITS - 1)
        offers = down ^ (across ^ down) & takes_across
        arrivals = self._arrivals[taker]
        chosen = (arrivals | spare_guards) - offers & guards ^ guards
        if not chosen:
            return False
        better = chosen - (low_bits := chosen >> _BITS - 1)
        self._arrivals[taker] = arrivals ^ (arrivals ^ offers) & better
        moves = self._moves[taker]
        moves ^= (moves ^ takes_across & low_bits) & better
        self._moves[taker] = moves | better & self._twos if is_back else moves
        return True

    def settle(self, progress: Progress) -> bool:
        """Gives up as soon as it has fallen behind a queue."""
        lanes, last = self._lanes, self._grid.width + self._grid.height - 2
        credit, covered, report_at = _FIRST_CREDIT, 0, REPORT_EVERY
        # The diagonals that have changed since their last offer forward, and back.
        forward, back = bytearray(last + 1), bytearray(last + 1)
        forward[0] = True
        while (giver := forward.find(True, 0, last)) >= 0:
            stop = min(last, len(lanes) + 1)
            while 0 <= giver < stop:
                if giver + 1 == len(lanes):
                    if not self._pack_next():
                        return False
                    credit, covered = credit + _OFFERS_A_DIAGONAL, covered + lanes[-1]
                forward[giver], credit = False, credit - 1
                if self._offer(giver, giver + 1):
                    forward[giver + 1] = back[giver + 1] = True
                giver = forward.find(True, giver + 1)
            giver = last + 1
            while (giver := back.rfind(True, 1, giver)) > 0:
                back[giver], credit = False, credit - 1
                if self._offer(giver, giver - 1):
                    forward[giver - 1] = back[giver - 1] = True
            if credit < 0:
                return False
            if covered >= report_at:
                report_at += REPORT_EVERY
                progress(covered / len(self._grid.costs))
        return True

    def all_reached(self) -> bool:
        """There are no walls, so a cell is left at 0 only if its time is too large for a lane."""
        return len(self._lanes) == self._grid.width + self._grid.height - 1 and not any(
            (costs | self._guards[lanes]) - arrivals & self._guards[lanes]
            for arrivals, costs, lanes in zip(self._arrivals, self._costs, self._lanes, strict=True)
        )

    def field(self, layout: Layout, source: int) -> Field:
        """Uses the diagonals up, to spare memory."""
        spots = layout.stride * (layout.height + 2)
        left, came = array("I", [0]) * spots, bytearray(spots)
        while self._costs:
            ys, cells = self._corner.diagonal(len(self._costs) - 1, layout.stride, layout.stride)
            left[cells] = array(
                "I", (self._arrivals.pop() - self._costs.pop()).to_bytes(4 * len(ys), "little")
            )
            came[cells] = self._moves.pop().to_bytes(4 * len(ys), "little")[::4]
        came = came.translate(bytes(self._corner.moves).ljust(256))
        return Field(layout, source, came, lambda spot: _TOP - left[spot] if left[spot] else None)
