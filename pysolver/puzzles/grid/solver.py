"""The cheapest route over a terrain, through any stops on the way."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from pysolver.core.grid import Cell
from pysolver.core.progress import Progress, stage, unwatched
from pysolver.core.search import Search, search
from pysolver.core.search.diagonal import MOVES
from pysolver.puzzles.grid.model import Route, Terrain
from pysolver.puzzles.grid.numbers import total


class Router:
    def __init__(self, terrain: Terrain, *, diagonals: bool, count_entry: bool) -> None:
        self.terrain, self.diagonals, self._count_entry = terrain, diagonals, count_entry

    @cached_property
    def _search(self) -> Search:
        return search(self.terrain.grid, diagonals=self.diagonals)

    def route(self, stops: Sequence[Cell], progress: Progress = unwatched) -> Route | None:
        """From the first stop to the last, past the others in order. None if there is no route."""
        moves: list[str] = []
        for index, (source, goal) in enumerate(pairwise(stops)):
            leg = self._search.moves(source, goal, stage(progress, index, len(stops) - 1))
            if leg is None:
                return None
            moves += leg
        cells, straight, slanted = set(), 0, 0
        for cell, straight, slanted in self.trail(stops[0], moves):  # noqa: B007
            cells.add(cell)
        return Route(Decimal(total(straight, slanted, self.terrain.decimals)), len(cells), tuple(moves))

    def trail(self, start: Cell, moves: Sequence[str]) -> Iterator[tuple[Cell, int, int]]:
        """Each cell of a route, with the sums of the costs entered so far: straight on, and diagonally."""
        grid, (x, y) = self.terrain.grid, start
        straight, slanted = grid[start] if self._count_entry else 0, 0
        yield start, straight, slanted
        for dx, dy in map(MOVES.__getitem__, moves):
            x, y = x + dx, y + dy
            if dx and dy:
                slanted += grid[x, y]
            else:
                straight += grid[x, y]
            yield (x, y), straight, slanted
