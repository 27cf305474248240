from itertools import product
from typing import get_args

import pytest

from pysolver.core.dice import Dice
from pysolver.core.landscapes import Shape, landscape, maze
from tests.unit.core.plain import cells_of, cheapest

SIZES = list(product([1, 2, 3, 8, 13], repeat=2))


@pytest.mark.parametrize("shape", get_args(Shape))
@pytest.mark.parametrize(("low", "high"), [(0, 0), (1, 9), (7, 8), (0, 2**32 - 1)])
def test_every_cell_gets_a_cost_in_range(shape, low, high):
    for width, height in SIZES:
        costs = landscape(shape, Dice(width), width, height, low, high)
        assert len(costs) == width * height
        assert low <= min(costs) <= max(costs) <= high


def test_a_maze_is_in_one_piece_with_open_corners():
    for width, height in SIZES:
        walls = maze(Dice(5), width, height)
        rows = [[None if walls[y * width + x] else 1 for x in range(width)] for y in range(height)]
        assert cheapest(rows, (0, 0)).keys() == cells_of(rows).keys()
        assert set(product((0, width - 1), (0, height - 1))) <= cells_of(rows).keys()
        assert any(walls) == (min(width, height) > 2)
