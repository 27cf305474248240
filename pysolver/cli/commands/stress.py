import json
import shutil
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pysolver.cli.files import CommandError, tell, write_result
from pysolver.cli.flags import Command
from pysolver.cli.processes import Supervisor, supervising
from pysolver.cli.running import Program
from pysolver.cli.submissions import Unfit, command_for, is_source
from pysolver.cli.testing import add_bench_flags, bench_from, progress_bars, watched_stress
from pysolver.cli.wording import harmless, outcome_text
from pysolver.puzzles import judged
from pysolver.puzzles.protocol import Puzzle


def declare(parser: ArgumentParser, puzzle: Puzzle[Any, Any]) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    parser.epilog = (
        "COMMAND reads standard input and prints its answer. It may also be one Python, C or C++ file."
    )
    parser.set_defaults(program=[])
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--save", metavar="FILE", help=f"where the failing input goes (default: {puzzle.name}-failing.in)"
    )
    add_bench_flags(parser, puzzle)


def run(arguments: Namespace, puzzle: Puzzle[Any, Any]) -> int:
    if not arguments.program:
        raise CommandError(
            f"pysolver: name the program after '--', as in: pysolver stress {puzzle.name} -- python mine.py"
        )
    bench = bench_from(arguments, puzzle)
    with TemporaryDirectory() as scratch, supervising() as supervisor, progress_bars() as bars:
        command = _command(arguments.program, Path(scratch), supervisor)
        outcome = watched_stress(bench, Program(supervisor, command), bars)
    if outcome.verdict == "unjudged":
        raise CommandError(f"pysolver: {outcome.findings[0]}")
    saved = outcome.input and _save(outcome.input, arguments.save, puzzle.name)
    if arguments.json:
        write_result([json.dumps({**asdict(outcome), "saved": saved}), "\n"])
    else:
        write_result([outcome_text(outcome, saved)])
    return int(outcome.verdict != "accepted")


def _command(words: list[str], scratch: Path, supervisor: Supervisor) -> list[str]:
    name = words[0]
    if len(words) == 1 and is_source(Path(name)):
        try:
            return command_for(Path(name), scratch, supervisor)
        except Unfit as unfit:
            raise CommandError(harmless(f"{name}: {unfit}")) from unfit
    if shutil.which(name):
        return words
    advice = "there is no such program"
    if Path(name).is_file():
        advice = f"write it as ./{name}" if shutil.which(f"./{name}") else "the file is not executable"
    elif " " in name:
        advice += "; leave out the quotes around the command"
    raise CommandError(f"{name}: {advice}")


def _save(text: str, chosen: str | None, puzzle: str) -> str | None:
    """Only a file that was named is overwritten. A result is still worth printing if it cannot be saved."""
    data = text.encode()
    names = (Path(f"{puzzle}-failing{f'-{n}' if n > 1 else ''}.in") for n in count(1))
    try:
        file = Path(chosen) if chosen else next(f for f in names if not f.exists() or f.read_bytes() == data)
        file.write_bytes(data)
    except OSError as error:
        tell(f"{error.filename or chosen}: the failing input was not saved: {error.strerror}")
        return None
    return str(file)


COMMAND = Command(
    "find a small input on which a program fails, and name the mistake", judged.NAMES, declare, run
)
