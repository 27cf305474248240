from argparse import ArgumentParser, Namespace
from typing import Any

from pysolver.cli.files import write_result
from pysolver.cli.flags import Command, add_flags, options_from
from pysolver.puzzles import registry
from pysolver.puzzles.protocol import Puzzle


def declare(parser: ArgumentParser, puzzle: Puzzle[Any, Any]) -> None:
    add_flags(parser, puzzle.recipe)


def run(arguments: Namespace, puzzle: Puzzle[Any, Any]) -> int:
    write_result([puzzle.generate(options_from(arguments, puzzle.recipe))])
    return 0


COMMAND = Command("print a valid input", registry.NAMES, declare, run)
