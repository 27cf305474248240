import json
from itertools import product

import pytest

from pysolver import InputError
from pysolver.puzzles.grid import Recipe, generate, solve
from tests.support import CASES
from tests.unit.puzzles.grid.texts import rows_of

PINNED = json.loads((CASES / "grid" / "generated.json").read_text())


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: str(pinned["recipe"]))
def test_a_recipe_gives_the_text_that_links_rely_on(pinned):
    assert generate(Recipe(**pinned["recipe"])) == pinned["text"]


@pytest.mark.parametrize("shape", ["random", "maze", "terrain", "ties"])
def test_every_grid_has_its_size_and_a_route(shape):
    sizes = product([1, 2, 3, 6], [1, 2, 3, 6], [0, 40, 100], [2, 500])
    for seed, (rows, columns, walls, high) in enumerate(sizes):
        text = generate(
            Recipe(seed=seed, shape=shape, rows=rows, columns=columns, walls=walls, max_cost=high)
        )
        read = rows_of(text)
        assert (len(read), len(read[0])) == (rows, columns)
        assert all(cost is None or 1 <= cost <= high for row in read for cost in row)
        assert solve(text) != [None]


@pytest.mark.parametrize(
    ("fits", "too_much", "cause"),
    [
        ({"min_cost": 9}, {"min_cost": 10}, "--min-cost"),
        ({"rows": 4000, "columns": 4000}, {"rows": 4001, "columns": 4000}, "16,000,000 cells"),
        (
            {"rows": 4000, "columns": 4000, "max_cost": 10**6},
            {"rows": 4000, "columns": 4000, "max_cost": 10**7},
            "128 MB",
        ),
    ],
)
def test_a_recipe_past_a_limit_is_refused(fits, too_much, cause):
    Recipe(**fits)
    with pytest.raises(InputError, match=cause):
        Recipe(**too_much)
