"""The benchmark's inputs. This module needs none of the peers."""

from pysolver.puzzles.rescue import Recipe, generate


def _million(**changes):
    return Recipe(**{"seed": 1, "rows": 1000, "columns": 1000, "prisoners": 100} | changes)


WORKLOADS = {
    "digits": ("1000×1000, costs 1-9, 100 prisoners", _million()),
    "wide": ("The same, costs to 10^6", _million(max_cost=10**6)),
    "zeros": ("The same, costs 0 and 1", _million(min_cost=0, max_cost=1)),
    "maze": ("The same, a maze with walls of 10^6", _million(shape="maze", max_cost=10**6)),
    "crowd": ("Costs 1-9, 10,000 prisoners", _million(prisoners=10_000)),
    "small": (
        "1,000 levels of 20×20, 5 prisoners each",
        _million(rows=20, columns=20, prisoners=5, levels=1000),
    ),
    "tenfold": ("3163×3163, costs 1-9, 100 prisoners", _million(rows=3163, columns=3163)),
}


def title(name):
    return WORKLOADS[name][0]


def cells(name):
    recipe = WORKLOADS[name][1]
    return recipe.rows * recipe.columns * recipe.levels


def text(name):
    return generate(WORKLOADS[name][1])
