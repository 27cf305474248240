import json

import pytest

from pysolver import InputError
from pysolver.puzzles.rescue import Recipe, generate
from pysolver.puzzles.rescue.reader import read
from tests.support import CASES

PINNED = json.loads((CASES / "rescue" / "generated.json").read_text())


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: str(pinned["recipe"]))
def test_a_recipe_gives_the_text_that_links_rely_on(pinned):
    assert generate(Recipe(**pinned["recipe"])) == pinned["text"]


@pytest.mark.parametrize("shape", ["random", "maze", "terrain", "ties"])
def test_the_text_has_what_was_asked_for(shape):
    recipe = Recipe(shape=shape, rows=9, columns=14, prisoners=5, min_cost=3, max_cost=400, levels=2)
    first, second = read(generate(recipe)).levels
    assert first != second
    assert (first.grid.height, first.grid.width, len(first.prisoners)) == (9, 14, 5)
    assert 3 <= min(first.grid.costs) < max(first.grid.costs) <= 400


@pytest.mark.parametrize(
    ("fits", "too_much", "cause"),
    [
        ({"min_cost": 9}, {"min_cost": 10}, "--min-cost"),
        ({"rows": 4000, "columns": 4000}, {"rows": 4001, "columns": 4000}, "16,000,000 cells"),
        ({"prisoners": 500_000, "levels": 2}, {"prisoners": 500_001, "levels": 2}, "1,000,000 prisoners"),
        ({"rows": 10**6, "levels": 4}, {"rows": 10**6, "levels": 5}, "128 MB"),
    ],
)
def test_a_recipe_past_a_limit_is_refused(fits, too_much, cause):
    Recipe(**fits)
    with pytest.raises(InputError, match=cause):
        Recipe(**too_much)
