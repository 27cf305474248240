"""Finds the puzzles: every folder beside this file is one. They load on first use."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from pysolver import puzzles
from pysolver.core.errors import InputError
from pysolver.core.text import clean
from pysolver.puzzles.protocol import Puzzle

NAMES = tuple(sorted(module.name for module in iter_modules(puzzles.__path__) if module.ispkg))
_SNIFF_LENGTH = 1 << 16


def load(name: str) -> Puzzle[Any, Any]:
    puzzle: Puzzle[Any, Any] = import_module(f"pysolver.puzzles.{name}.puzzle").PUZZLE
    return puzzle


def better_fit(source: str | bytes, current: str) -> Puzzle[Any, Any] | None:
    """The other puzzle that this input plainly belongs to, if there is one."""
    try:
        head = clean(source[:_SNIFF_LENGTH])
    except InputError:
        return None
    if load(current).recognises(head):
        return None
    return next((load(name) for name in NAMES if load(name).recognises(head)), None)
