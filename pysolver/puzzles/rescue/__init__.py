"""Rescue Mission: fastest routes from the entry, through a prisoner's cell, to the exit."""

from pysolver.puzzles.rescue.generator import Recipe, generate
from pysolver.puzzles.rescue.model import Agent, Readings
from pysolver.puzzles.rescue.report import solve, solve_text

__all__ = ["Agent", "Readings", "Recipe", "generate", "solve", "solve_text"]
