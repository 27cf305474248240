"""Any grid: the cheapest route over a matrix, a spreadsheet, a maze or a game map."""

from pysolver.puzzles.grid.generator import Recipe, generate
from pysolver.puzzles.grid.model import Query, Route
from pysolver.puzzles.grid.report import solve, solve_text

__all__ = ["Query", "Recipe", "Route", "generate", "solve", "solve_text"]
