"""A grid wound onto the bits of a short integer, for the search in `wave.py`.

Counted from one corner, cell (x, y) has bit `DOWN * y - ACROSS * x`, so each move is a shift. It shares that
bit with the cell `(DOWN, ACROSS)` further on, which is `LAP` diagonals away. A lap is a band of that many
diagonals, and within one no two cells share a bit. A frame of cells around the grid gives every cell four
neighbours.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from pysolver.core.grid import Cell, Grid
from pysolver.core.search.corner import Corner
from pysolver.core.search.field import REACHED, Layout

DOWN = 32
"""A longer lap lets the front be more ragged, and makes every step dearer."""
ACROSS = DOWN + 1
LAP = ACROSS + DOWN
FRAME = 255
"""In place of a cost."""


class Coil:
    def __init__(self, grid: Grid, corner: Cell) -> None:
        self._grid, self._corner = grid, Corner(grid, corner)
        self.origin = ACROSS * grid.width + DOWN
        """The corner's bit."""
        self.laps = (grid.width + grid.height) // LAP + 1

    def lap_ends(self) -> int:
        """The bits of each lap's last diagonal. The first lap starts with the frame, at x + y = -1."""
        ends = ("0" * (LAP - 1) + "1") * (self._grid.width + self._grid.height)
        return int(ends, 2) << (self.origin + DOWN * (LAP - 2)) % LAP

    def masks(self, kinds: Sequence[bytes]) -> Iterator[list[int]]:
        """For each lap and each kind, the bits of the cells with a cost of that kind."""
        frame, stride = bytes([FRAME]), self._grid.width + 2
        rows = (2 * frame).join(map(bytes, self._grid.rows()))
        table = bytes(sum((cost in kind) << bit for bit, kind in enumerate(kinds)) for cost in range(256))
        framed = (frame * (stride + 1) + rows + frame * (stride + 1)).translate(table)
        for lap in range(self.laps):
            low, length, diagonals = self._diagonals(lap, stride, stride + 1, margin=1)
            flags = bytearray(length)
            for bits, cells in diagonals:
                flags[bits] = framed[cells]
            yield [mask << low for mask in _bit_planes(flags, len(kinds))]

    def moves(self, layout: Layout, backs: Sequence[int], sideways: Sequence[int]) -> bytearray:
        """The move into each spot, from each lap's cells entered towards the corner, and along a row."""
        table = bytes(REACHED + move for move in self._corner.moves).ljust(256)
        came = bytearray(layout.stride * (layout.height + 2))
        for lap in range(self.laps):
            low, length, diagonals = self._diagonals(lap, layout.stride, layout.stride, margin=0)
            moves = _two_bit_bytes(sideways[lap] >> low, backs[lap] >> low, length).translate(table)
            for bits, cells in diagonals:
                came[cells] = moves[bits]
        return came

    def _diagonals(
        self, lap: int, stride: int, top_left: int, margin: int
    ) -> tuple[int, int, list[tuple[slice, slice]]]:
        """A lap's lowest bit and its length; and each diagonal's place in those bits, and in a flat grid."""
        runs = []
        for total in range(lap * LAP - 1, (lap + 1) * LAP - 1):
            ys, cells = self._corner.diagonal(total, stride, top_left, margin)
            if ys:
                bit = self.origin + DOWN * ys.start - ACROSS * (total - ys.start)
                runs.append((bit, bit + len(ys) * LAP, cells))
        low, high = min((run[0] for run in runs), default=0), max((run[1] for run in runs), default=0)
        return low, high - low, [(slice(first - low, end - low, LAP), cells) for first, end, cells in runs]


def _bit_planes(flags: bytearray, count: int) -> Iterator[int]:
    """For each of the bytes' lowest bits, an integer with that bit of every byte.

    Every eighth byte goes to a byte of its own in the result, so those are all moved at once.
    """
    eighths = [int.from_bytes(flags[first::8], "little") for first in range(8)]
    ones = int.from_bytes(b"\1" * (len(flags) // 8 + 1))
    for bit in range(count):
        wanted = ones << bit
        yield reduce(or_, ((eighth & wanted) << first for first, eighth in enumerate(eighths))) >> bit


def _two_bit_bytes(low_plane: int, high_plane: int, length: int) -> bytearray:
    """The reverse of `_bit_planes`, for at least `length` bytes."""
    size = length // 8 + 1
    flags, ones = bytearray(8 * size), int.from_bytes(b"\1" * size)
    for first in range(8):
        eighth = low_plane >> first & ones | (high_plane >> first & ones) << 1
        flags[first::8] = eighth.to_bytes(size, "little")
    return flags
