"""Grids as texts, and back."""

from fractions import Fraction

from pysolver.puzzles.grid import Query
from pysolver.puzzles.grid.reader import read


def lines(text):
    """A '/' ends a row."""
    return text.replace(" / ", "\n").replace("/", "\n")


def text_of(rows):
    return "".join(" ".join("#" if cost is None else str(cost) for cost in row) + "\n" for row in rows)


def rows_of(text, **options):
    """The exact cost of each cell as the reader has it. A wall is None."""
    terrain = read(text, Query(**options)).terrain
    grid = terrain.grid
    return [
        [
            None if terrain.is_wall((x, y)) else Fraction(grid[x, y], 10**terrain.decimals)
            for x in range(grid.width)
        ]
        for y in range(grid.height)
    ]


def exactly(text):
    """What plain text with spaces stands for, read without the reader."""
    return [
        [None if word == "#" else Fraction(word) for word in row.split()] for row in lines(text).splitlines()
    ]
