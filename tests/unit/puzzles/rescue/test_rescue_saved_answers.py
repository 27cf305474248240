"""People keep our outputs as answer files, so below 400 cells a side the choice among ties is fixed."""

from hashlib import sha256
from itertools import product

from pysolver.puzzles.rescue import Recipe, generate, solve_text

FIRST_RELEASE = "93ed8770312c45945363983e4cf14f1a9c78e9d4c73f80a8c085b4af63cfbf41"


def digest():
    shapes, costs = ["random", "maze", "terrain", "ties"], [(0, 1), (1, 9), (0, 255), (1, 300), (1, 10**6)]
    small = product(shapes, costs, [(1, 9), (7, 12), (20, 20), (45, 30)])
    widest = product(["random"], [(1, 9), (1, 10**6)], [(399, 400)])
    outputs = sha256()
    for seed, (shape, (low, high), (rows, columns)) in enumerate([*small, *widest]):
        recipe = Recipe(seed=seed, shape=shape, min_cost=low, max_cost=high, rows=rows, columns=columns)
        outputs.update(solve_text(generate(recipe)).encode())
    for shape, (low, high) in product(shapes, [*costs, (1, 3), (1, 16)]):
        recipe = Recipe(shape=shape, min_cost=low, max_cost=high, rows=14, columns=17, levels=20)
        outputs.update(solve_text(generate(recipe)).encode())
    return outputs.hexdigest()


def test_routes_are_those_of_the_first_release():
    assert digest() == FIRST_RELEASE
