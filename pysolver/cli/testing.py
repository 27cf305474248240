"""What `stress` and `grade` share: their flags, and a test under a progress bar."""

from argparse import ArgumentParser, Namespace
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from pysolver.cli.flags import add_flags, options_from
from pysolver.cli.running import Program
from pysolver.judge.stress import Outcome, stress
from pysolver.judge.trial import DEFAULT_SECONDS, Ask, Bench, Run, drive
from pysolver.puzzles import judged
from pysolver.puzzles.protocol import Puzzle


def add_bench_flags(parser: ArgumentParser, puzzle: Puzzle[Any, Any]) -> None:
    about = f"for each run of the program (default: {DEFAULT_SECONDS:g})"
    parser.add_argument("--time-limit", type=float, default=DEFAULT_SECONDS, metavar="SECONDS", help=about)
    judging = judged.load(puzzle.name)
    add_flags(parser, judging.plan)
    add_flags(parser, puzzle.options, without=judging.ignored_options)


def bench_from(arguments: Namespace, puzzle: Puzzle[Any, Any]) -> Bench:
    judging = judged.load(puzzle.name)
    options, plan = options_from(arguments, puzzle.options), options_from(arguments, judging.plan)
    return Bench(judging, options, plan, arguments.time_limit)


def progress_bars() -> Progress:
    """On standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )


def watched_stress(bench: Bench, program: Program, bars: Progress, *, whole_set: bool = False) -> Outcome:
    task, phase = bars.add_task("Starting", total=None), ""

    def run(ask: Ask) -> Run:
        nonlocal task, phase
        if ask.phase != phase:
            bars.remove_task(task)
            task, phase = bars.add_task(ask.phase.capitalize(), total=ask.total), ask.phase
        bars.update(task, completed=ask.done)
        return program(ask)

    try:
        return drive(stress(bench, whole_set=whole_set), run)
    finally:
        bars.remove_task(task)
