"""Mikołaj: a devil, an angel and St Nicholas visit the children on a winter board."""

from pysolver.puzzles.mikolaj.generator import Recipe, generate
from pysolver.puzzles.mikolaj.model import Event
from pysolver.puzzles.mikolaj.report import solve, solve_text

__all__ = ["Event", "Recipe", "generate", "solve", "solve_text"]
