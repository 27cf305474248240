"""Tries a program on the test set, then shrinks and names its first failure."""

from collections.abc import Sequence
from dataclasses import dataclass

from pysolver.judge.diagnose import Named, diagnose, shared_hints
from pysolver.judge.shrink import shrink
from pysolver.judge.testset import TestSet, right_answer
from pysolver.judge.trial import Bench, Examiner, Steps, Trial, Verdict

_KEPT_OUTPUT = 20_000
_MOST_STALLS = 3

HEADLINES = {
    "accepted": "Accepted",
    "wrong": "Wrong answer",
    "malformed": "Unreadable output",
    "crash": "Crash",
    "timeout": "Time limit exceeded",
    "output-limit": "Too much output",
    "unjudged": "Not judged",
    "compile-error": "Does not compile",
    "skipped": "Skipped",
}


@dataclass(frozen=True)
class Outcome:
    """The fields are the keys of `stress --json`. The texts are None for an accepted program."""

    verdict: Verdict
    passed: int
    tests: int
    input: str | None = None
    expected: str | None = None
    actual: str | None = None
    errors: str = ""
    findings: Sequence[str] = ()
    hints: Sequence[str] = ()
    caveat: str = ""
    diagnosis: Sequence[Named] = ()


def stress(bench: Bench, *, whole_set: bool = False) -> Steps[Outcome]:
    """With `whole_set`, a failure does not end the testing, so that `passed` can serve as a mark."""
    examiner, tests = Examiner(bench), TestSet(bench)
    examiner.begin("testing", len(tests))
    passed, first = 0, None
    for _, case in tests:
        trial = yield from examiner.attempt(case)
        if trial.verdict == "accepted":
            passed += 1
        elif first is None:
            first = trial
        if first and (not whole_set or not first.failed or examiner.stalls >= _MOST_STALLS):
            break
    if first is None:
        return Outcome("accepted", passed, len(tests))
    failure = (yield from shrink(examiner, first)) if first.failed else first
    diagnosis = yield from diagnose(examiner, failure)
    return Outcome(
        failure.verdict,
        passed,
        len(tests),
        failure.input,
        right_answer(bench, failure.case),
        _shown_output(failure),
        failure.run.errors,
        failure.findings,
        shared_hints(examiner),
        failure.caveat,
        diagnosis,
    )


def _shown_output(trial: Trial) -> str:
    """An answer is kept whole; what an unfinished run printed may have no end."""
    return trial.run.output if trial.answered else trial.run.output[:_KEPT_OUTPUT]
