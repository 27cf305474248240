import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from pysolver.cli.files import CommandError, blaming, write_result
from pysolver.cli.flags import Command
from pysolver.cli.processes import Supervisor, supervising
from pysolver.cli.running import Program
from pysolver.cli.submissions import Unfit, command_for, files_in
from pysolver.cli.testing import add_bench_flags, bench_from, progress_bars, watched_stress
from pysolver.cli.wording import excerpt, harmless
from pysolver.judge.grade import Mark, csv_text, mark
from pysolver.judge.stress import HEADLINES
from pysolver.judge.trial import Bench
from pysolver.puzzles import judged
from pysolver.puzzles.protocol import Puzzle

_INPUT_LINES = 12
_PIPED_WIDTH = 160


def declare(parser: ArgumentParser, puzzle: Puzzle[Any, Any]) -> None:
    parser.epilog = "Submissions are not sandboxed: they run with all your rights."
    parser.add_argument("folder", metavar="FOLDER", help="Python, C and C++ files and executables")
    parser.add_argument("--csv", metavar="FILE", help="also write the marks as CSV; '-' prints only that")
    add_bench_flags(parser, puzzle)


def run(arguments: Namespace, puzzle: Puzzle[Any, Any]) -> int:
    bench, folder = bench_from(arguments, puzzle), Path(arguments.folder)
    sheet = Path(arguments.csv) if arguments.csv not in (None, "-") else None
    if not folder.is_dir():
        raise CommandError(f"{folder}: there is no such folder")
    files = [file for file in files_in(folder) if not sheet or file.absolute() != sheet.absolute()]
    if not files:
        raise CommandError(f"{folder}: the folder holds no submissions")
    if sheet:
        with blaming(str(sheet)):
            sheet.open("ab").close()  # Fails now, and not after the whole class has run.
    marks: list[Mark] = []
    try:
        with supervising() as supervisor, progress_bars() as bars:
            task = bars.add_task("", total=len(files))
            for file in files:
                bars.update(task, completed=len(marks), description=harmless(file.name))
                marks.append(_mark(bench, folder, file, supervisor, bars))
    finally:
        # Also after Ctrl-C, the marks so far are worth having.
        if marks:
            _report(marks, sheet, as_csv=arguments.csv == "-")
    return int(any(row.verdict not in ("accepted", "skipped") for row in marks))


def _mark(bench: Bench, folder: Path, file: Path, supervisor: Supervisor, bars: Progress) -> Mark:
    name = file.relative_to(folder).as_posix()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            command = command_for(file, Path(scratch), supervisor, alone=file.parent == folder)
        except Unfit as unfit:
            return Mark(name, unfit.verdict, finding=str(unfit))
        return mark(
            name, watched_stress(bench, Program(supervisor, command, Path(scratch)), bars, whole_set=True)
        )


def _report(marks: Sequence[Mark], sheet: Path | None, *, as_csv: bool) -> None:
    try:
        write_result([csv_text(marks) if as_csv else _table(marks)])
    finally:
        if sheet:
            with blaming(str(sheet)):
                sheet.write_bytes(csv_text(marks).encode())


def _table(marks: Sequence[Mark]) -> str:
    titles = ("File", "Verdict", "Passed", "Mistake", "Smallest failing input")
    table = Table(*(Column(title, overflow="fold") for title in titles), box=box.HORIZONTALS, show_lines=True)
    for row in marks:
        cells = (
            row.file,
            HEADLINES[row.verdict],
            f"{row.passed}/{row.tests}" if row.tests else "",
            "\n".join([*row.mistakes.split(), row.finding]).strip(),
            excerpt(row.input, _INPUT_LINES),
        )
        table.add_row(*(Text(harmless(cell)) for cell in cells))
    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    with console.capture() as captured:
        console.print(table)
    return captured.get()


COMMAND = Command("test every program in a folder", judged.NAMES, declare, run)
