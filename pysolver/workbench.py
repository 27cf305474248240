"""What the page asks of the judge. A stress test goes step by step, as the page runs the program."""

import shlex
from dataclasses import asdict
from itertools import count
from typing import Any

from pysolver.core.errors import InputError
from pysolver.core.options import as_flags, build, describe
from pysolver.judge.check import Checked
from pysolver.judge.check import check as check_output
from pysolver.judge.grade import GradeRow, csv_text, grade_row
from pysolver.judge.runs import DEFAULT_SECONDS, Program, Run, Steps, drive
from pysolver.judge.stress import HEADLINES, Outcome, stress
from pysolver.judge.testset import write_tests
from pysolver.judge.trial import Bench, Verdict
from pysolver.puzzles import judged, registry
from pysolver.puzzles.protocol import Json

_MOST_DOWNLOAD = 64 * 2**20
_numbers = count(1)
_running: dict[int, tuple[str, Steps[Outcome]]] = {}
_latest: dict[str, int] = {}


def _options(puzzle: str, options: Json) -> Any:
    ignored = judged.load(puzzle).ignored_options
    return build(
        registry.load(puzzle).options, {name: v for name, v in options.items() if name not in ignored}
    )


def _bench(puzzle: str, options: Json, plan: Json, seconds: float = DEFAULT_SECONDS) -> Bench:
    judging = judged.load(puzzle)
    return judging.bench(_options(puzzle, options), build(judging.plan, plan), seconds)


def check(puzzle: str, options: Json, source: str, output: str) -> Checked:
    return drive(check_output(_bench(puzzle, options, {}), source, output), lambda asks: [])


def form(puzzle: str) -> list[Json]:
    return [asdict(option) for option in describe(judged.load(puzzle).plan)]


def command(puzzle: str, options: Json, plan: Json, seconds: float) -> str:
    """The start of the `stress` command that tries the same inputs."""
    bench = _bench(puzzle, options, plan, seconds)
    limit = [] if seconds == DEFAULT_SECONDS else ["--time-limit", f"{seconds:g}"]
    return shlex.join(
        [
            "pysolver",
            "stress",
            puzzle,
            *as_flags(_options(puzzle, options)),
            *as_flags(bench.problem.plan),
            *limit,
            "--",
        ]
    )


def test_files(puzzle: str, options: Json, plan: Json) -> dict[str, str]:
    files, size = {}, 0

    def write(name: str, text: str) -> None:
        nonlocal size
        files[name] = text
        if (size := size + len(text)) > _MOST_DOWNLOAD:
            raise InputError(
                f"this test set is past {_MOST_DOWNLOAD >> 20} MB; ask for fewer or smaller inputs"
            )

    drive(write_tests(_bench(puzzle, options, plan).problem, write), lambda asks: [])
    return files


def start(puzzle: str, options: Json, plan: Json, seconds: float, file: str, whole_set: bool) -> Json:
    """Like `step`, replies with `ask` or with `outcome`. Only a puzzle's latest job is kept."""
    _running.pop(_latest.get(puzzle, 0), None)
    job = _latest[puzzle] = next(_numbers)
    _running[job] = (
        file,
        stress(_bench(puzzle, options, plan, seconds), Program(file, "python"), whole_set=whole_set),
    )
    return step(job, None)


def step(job: int, run: dict[str, Any] | None) -> Json:
    if job not in _running:
        raise InputError("the test was interrupted; run it again")
    file, steps = _running[job]
    try:
        (ask,) = next(steps) if run is None else steps.send([Run(**run)])
    except StopIteration as end:
        del _running[job]
        return _result(file, end.value)
    return {"job": job, "ask": ask}


def unfit(file: str, verdict: Verdict, reason: str, errors: str) -> Json:
    """The result for a file that was never run."""
    return _result(file, Outcome(verdict, 0, 0, errors=errors, findings=[reason]))


def _result(file: str, outcome: Outcome) -> Json:
    return {"outcome": outcome, "headline": HEADLINES[outcome.verdict], "mark": grade_row(file, outcome)}


def csv(marks: list[dict[str, Any]]) -> str:
    return csv_text(GradeRow(**row) for row in marks)
