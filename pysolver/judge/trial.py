"""One run of a program on one input.

Work that needs runs is a generator: it yields an `Ask` and is sent the `Run`. The command line
answers with child processes, and the page with its sandbox.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pysolver.core.errors import InputError
from pysolver.core.options import Options
from pysolver.core.text import MAX_TEXT_BYTES
from pysolver.puzzles.judged import Judging, Plan, Ruling

DEFAULT_SECONDS = 3.0
MAX_SECONDS = 600
_MOST_STALLED_SECONDS = 4

Ending = Literal["finished", "crash", "timeout", "output-limit", "unjudged"]
"""`unjudged` is a failure of whatever ran the program, and says nothing of the program."""
Verdict = Literal[
    "accepted",
    "wrong",
    "malformed",
    "crash",
    "timeout",
    "output-limit",
    "unjudged",
    "compile-error",
    "skipped",
]
Phase = Literal["testing", "shrinking", "naming"]


@dataclass(frozen=True)
class Ask:
    input: str
    seconds: float
    output_limit: int
    phase: Phase
    done: int
    """Runs so far in this phase."""
    total: int | None


@dataclass(frozen=True)
class Run:
    output: str
    ending: Ending = "finished"
    errors: str = ""
    """The end of standard error."""
    cause: str = ""
    """How a crash came about, such as `exit status 1`."""
    seconds: float = 0


T = TypeVar("T")
Steps = Generator[Ask, Run, T]


@dataclass(frozen=True)
class Bench:
    """All that stays the same while programs are judged."""

    judging: Judging[Any, Any, Any]
    options: Options
    plan: Plan
    seconds: float = DEFAULT_SECONDS

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= MAX_SECONDS:
            raise InputError(f"the time limit must be above 0 and at most {MAX_SECONDS} seconds")


@dataclass(frozen=True)
class Trial:
    case: Any
    input: str
    run: Run
    verdict: Verdict
    findings: tuple[str, ...]
    hints: tuple[str, ...]
    caveat: str

    @property
    def answered(self) -> bool:
        return self.run.ending == "finished"

    @property
    def failed(self) -> bool:
        return self.verdict not in ("accepted", "unjudged")


class Examiner:
    """Tries one program, never twice on the same input, and remembers all that it did."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.trials: dict[str, Trial] = {}
        self._slowest = 0.0
        self.begin("testing")

    def begin(self, phase: Phase, total: int | None = None) -> None:
        self._phase, self._total = phase, total
        self.runs, self.stalls = 0, 0
        self.spent = self.stalled = 0.0

    def tired(self, runs: int, seconds: float) -> bool:
        """Whether this phase has had its share. Runs that had to be stopped use it up sooner."""
        return self.runs >= runs or self.spent >= seconds or self.stalled >= _MOST_STALLED_SECONDS

    def attempt(self, case: object) -> Steps[Trial]:
        """After the first failure, a run gets only a few times as long as the program has ever needed."""
        text = self.bench.judging.write(case)
        if text not in self.trials:
            impatient = 0.2 + 4 * (self._slowest or 0.1)
            yield from self._run(case, text, self.bench.seconds if self._phase == "testing" else impatient)
        return self.trials[text]

    def repeat(self, trial: Trial) -> Steps[Trial]:
        """The same input again, with all the time that is allowed."""
        yield from self._run(trial.case, trial.input, self.bench.seconds)
        return self.trials[trial.input]

    def _run(self, case: object, text: str, seconds: float) -> Steps[None]:
        seconds, limit = min(seconds, self.bench.seconds), min(MAX_TEXT_BYTES, 2**17 + 100 * len(text))
        run = yield Ask(text, seconds, limit, self._phase, self.runs, self._total)
        self.runs += 1
        self.spent += run.seconds
        if run.ending in ("finished", "crash"):
            self._slowest = max(self._slowest, run.seconds)
        else:
            self.stalls += 1
            self.stalled += run.seconds
        judging = self.bench.judging
        verdict: Verdict
        if run.ending == "finished":
            ruling = judging.check(case, self.bench.options, run.output)
            verdict = ruling.verdict
        else:
            verdict, ruling = run.ending, Ruling("wrong", [_unfinished(run, seconds)])
        caveat = judging.caveat(self.bench.plan, case)
        self.trials[text] = Trial(
            case, text, run, verdict, tuple(ruling.findings), tuple(ruling.hints), caveat
        )


def _unfinished(run: Run, seconds: float) -> str:
    match run.ending:
        case "timeout":
            return f"The program was still running after {round(seconds, 2):g} s."
        case "output-limit":
            return "The program was stopped after it printed far more than any answer needs."
        case "crash":
            return f"The program crashed: {run.cause}." if run.cause else "The program crashed."
    return f"The program could not be run, which does not mean that it is wrong: {run.cause}."


def drive(steps: Steps[T], program: Callable[[Ask], Run]) -> T:
    """Answers every `Ask` at once, for a caller that can wait for a run."""
    try:
        ask = next(steps)
        while True:
            ask = steps.send(program(ask))
    except StopIteration as end:
        result: T = end.value
        return result
