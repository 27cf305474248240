"""A grid's diagonals, as the searches that start in a corner see them."""

from pysolver.core.grid import Cell, Grid
from pysolver.core.search.field import EAST, NORTH, SOUTH, WEST


class Corner:
    """Counts x across and y down from a corner, as if it were the top left one."""

    def __init__(self, grid: Grid, cell: Cell) -> None:
        self._last_x, self._last_y = grid.width - 1, grid.height - 1
        self._cell = cell
        across, home = (WEST, EAST) if cell[0] else (EAST, WEST)
        down, up = (NORTH, SOUTH) if cell[1] else (SOUTH, NORTH)
        self.moves = down, across, up, home
        """By two bits: 1 for a move along a row, and 2 for one towards the corner."""

    def diagonal(self, total: int, stride: int, top_left: int, margin: int = 0) -> tuple[range, slice]:
        """The y of each cell with x + y = `total`, and those cells in a flat grid. A margin adds one cell
        at each end.
        """
        ys = range(max(0, total - self._last_x) - margin, min(self._last_y, total) + margin + 1)
        column, row = self._cell
        across, down = -1 if column else 1, -stride if row else stride
        start = top_left + row * stride + column + (total - ys.start) * across + ys.start * down
        stop = start + len(ys) * (down - across)
        return ys, slice(start, stop if stop >= 0 else None, down - across)
