"""What the page asks of the judge. A stress test goes step by step, as the page runs the program."""

import shlex
from dataclasses import asdict
from itertools import count
from typing import Any

from pysolver.core.errors import InputError
from pysolver.core.options import as_flags, build, describe
from pysolver.judge.check import Checked
from pysolver.judge.check import check as check_output
from pysolver.judge.grade import Mark, csv_text, mark
from pysolver.judge.stress import HEADLINES, Outcome, stress
from pysolver.judge.testset import TestSet
from pysolver.judge.trial import DEFAULT_SECONDS, Bench, Run, Steps, Verdict
from pysolver.puzzles import judged, registry
from pysolver.puzzles.protocol import Json

_MOST_DOWNLOAD = 64 * 2**20
_numbers = count(1)
_running: dict[int, tuple[str, Steps[Outcome]]] = {}
_latest: dict[str, int] = {}


def _bench(puzzle: str, options: Json, plan: Json, seconds: float = DEFAULT_SECONDS) -> Bench:
    judging = judged.load(puzzle)
    options = {name: value for name, value in options.items() if name not in judging.ignored_options}
    return Bench(judging, build(registry.load(puzzle).options, options), build(judging.plan, plan), seconds)


def check(puzzle: str, options: Json, source: str, output: str) -> Checked:
    return check_output(_bench(puzzle, options, {}), source, output)


def form(puzzle: str) -> list[Json]:
    return [asdict(option) for option in describe(judged.load(puzzle).plan)]


def command(puzzle: str, options: Json, plan: Json, seconds: float) -> str:
    """The start of the `stress` command that tries the same inputs."""
    bench = _bench(puzzle, options, plan, seconds)
    limit = [] if seconds == DEFAULT_SECONDS else ["--time-limit", f"{seconds:g}"]
    return shlex.join(
        ["pysolver", "stress", puzzle, *as_flags(bench.options), *as_flags(bench.plan), *limit, "--"]
    )


def test_files(puzzle: str, options: Json, plan: Json) -> dict[str, str]:
    files, size = {}, 0
    for name, text in TestSet(_bench(puzzle, options, plan)).files():
        files[name] = text
        if (size := size + len(text)) > _MOST_DOWNLOAD:
            raise InputError(
                f"this test set is past {_MOST_DOWNLOAD >> 20} MB; ask for fewer or smaller inputs"
            )
    return files


def start(puzzle: str, options: Json, plan: Json, seconds: float, file: str, whole_set: bool) -> Json:
    """Like `step`, replies with `ask` or with `outcome`. Only a puzzle's latest job is kept."""
    _running.pop(_latest.get(puzzle, 0), None)
    job = _latest[puzzle] = next(_numbers)
    _running[job] = file, stress(_bench(puzzle, options, plan, seconds), whole_set=whole_set)
    return step(job, None)


def step(job: int, run: dict[str, Any] | None) -> Json:
    if job not in _running:
        raise InputError("the test was interrupted; run it again")
    file, steps = _running[job]
    try:
        return {"job": job, "ask": next(steps) if run is None else steps.send(Run(**run))}
    except StopIteration as end:
        del _running[job]
        return _result(file, end.value)


def unfit(file: str, verdict: Verdict, reason: str, errors: str) -> Json:
    """The result for a file that was never run."""
    return _result(file, Outcome(verdict, 0, 0, errors=errors, findings=[reason]))


def _result(file: str, outcome: Outcome) -> Json:
    return {"outcome": outcome, "headline": HEADLINES[outcome.verdict], "mark": mark(file, outcome)}


def csv(marks: list[dict[str, Any]]) -> str:
    return csv_text(Mark(**row) for row in marks)
