"""The cheapest-route searches, behind one function that picks the fastest for a grid."""

from typing import Literal, overload

from pysolver.core.grid import Grid
from pysolver.core.search.diagonal import DiagonalSearch
from pysolver.core.search.jumps import JumpSearch, has_equal_costs
from pysolver.core.search.straight import StraightSearch

Search = StraightSearch | DiagonalSearch | JumpSearch


@overload
def search(grid: Grid, *, diagonals: Literal[False] = False) -> StraightSearch: ...
@overload
def search(grid: Grid, *, diagonals: bool) -> Search: ...
def search(grid: Grid, *, diagonals: bool = False) -> Search:
    """Ask it for the `moves` between any two cells, or with four moves for one cell's whole `field`."""
    if not diagonals:
        return StraightSearch(grid)
    return JumpSearch(grid) if has_equal_costs(grid) else DiagonalSearch(grid)
