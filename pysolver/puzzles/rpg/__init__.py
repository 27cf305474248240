"""RPG Extreme: replays a string of commands in a dungeon, and gives the final state."""

from pysolver.puzzles.rpg.events import Turn
from pysolver.puzzles.rpg.generator import Recipe, generate
from pysolver.puzzles.rpg.model import Hero, Result
from pysolver.puzzles.rpg.report import replay, solve, solve_text

__all__ = ["Hero", "Recipe", "Result", "Turn", "generate", "replay", "solve", "solve_text"]
