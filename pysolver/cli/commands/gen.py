from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pysolver.cli.files import CommandError, blaming, tell, write_result
from pysolver.cli.flags import Command, add_flags, options_from
from pysolver.core.options import Options, describe
from pysolver.judge.testset import TestSet
from pysolver.judge.trial import Bench
from pysolver.puzzles import judged, registry
from pysolver.puzzles.protocol import Puzzle


def _flags(*kinds: type[Options]) -> dict[str, str]:
    return {option.name: option.flag for kind in kinds for option in describe(kind)}


def _set_kinds(puzzle: Puzzle[Any, Any]) -> Sequence[type[Options]]:
    """The options that shape a test set: its inputs, and its answers."""
    return (judged.load(puzzle.name).plan, puzzle.options) if puzzle.name in judged.NAMES else ()


def declare(parser: ArgumentParser, puzzle: Puzzle[Any, Any]) -> None:
    add_flags(parser, puzzle.recipe)
    if kinds := _set_kinds(puzzle):
        about = "write the test set of 'stress' there, as .in and .ans files; the flags below go with it"
        parser.add_argument("--tests", metavar="FOLDER", help=about)
        left_out = [*_flags(puzzle.recipe), *judged.load(puzzle.name).ignored_options]
        for kind in kinds:
            add_flags(parser, kind, without=left_out)


def run(arguments: Namespace, puzzle: Puzzle[Any, Any]) -> int:
    folder, one, many = getattr(arguments, "tests", None), _flags(puzzle.recipe), _flags(*_set_kinds(puzzle))
    for name, flag in (one | many).items():
        if name in arguments and name not in (one if folder is None else many):
            raise CommandError(
                f"pysolver: {flag} {'needs' if folder is None else 'does not go with'} --tests"
            )
    if folder is None:
        write_result([puzzle.generate(options_from(arguments, puzzle.recipe))])
    else:
        judging = judged.load(puzzle.name)
        options, plan = options_from(arguments, puzzle.options), options_from(arguments, judging.plan)
        with blaming(folder):
            _write(TestSet(Bench(judging, options, plan)), Path(folder))
    return 0


def _write(tests: TestSet, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(file.suffix in (".in", ".ans") for file in folder.iterdir()):
        raise CommandError(f"{folder}: it already holds tests; empty it or choose another folder")
    for name, text in tests.files():
        (folder / name).write_bytes(text.encode())
    tell(f"Wrote {len(tests)} tests to {folder}.")


_ABOUT = f"print a valid input; for {' and '.join(judged.NAMES)}, --tests writes a whole test set"
COMMAND = Command(_ABOUT, registry.NAMES, declare, run)
