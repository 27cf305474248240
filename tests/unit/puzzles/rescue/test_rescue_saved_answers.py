"""People keep our outputs as answer files, so below 400 cells a side the choice among ties is fixed."""

from hashlib import sha256
from itertools import product

from pysolver.puzzles.rescue import Recipe, generate, solve_text

FIRST_RELEASE = "c95dfe62731be80475ff9e2e880ade245b9ecd08b8735f68f316d1913f4b9082"


def digest():
    shapes, costs = ["random", "maze", "terrain", "ties"], [(0, 1), (1, 9), (0, 255), (1, 300), (1, 10**6)]
    small = product(shapes, costs, [(1, 9), (7, 12), (20, 20), (45, 30)])
    widest = product(["random"], [(1, 9), (1, 10**6)], [(399, 400)])
    outputs = sha256()
    for seed, (shape, (low, high), (rows, columns)) in enumerate([*small, *widest]):
        recipe = Recipe(seed=seed, shape=shape, min_cost=low, max_cost=high, rows=rows, columns=columns)
        outputs.update(solve_text(generate(recipe)).encode())
    return outputs.hexdigest()


def test_routes_are_those_of_the_first_release():
    assert digest() == FIRST_RELEASE
