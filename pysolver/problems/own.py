"""A user's package as a Problem.

Only what the problem vouches for becomes a Test: a fixed input, a generator's output, or a text that all its
validators pass.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from pysolver.core.errors import InputError, ProblemError
from pysolver.core.text import MAX_TEXT_BYTES, clean, decode
from pysolver.judge.problem import Limits, Offers, Plan, Problem, Proposer, Ruling, Test
from pysolver.judge.runs import DEFAULT_MEGABYTES, DEFAULT_SECONDS, Program, Steps, ready, run_of
from pysolver.problems import crew, replay
from pysolver.problems.edits import edits, plainness
from pysolver.problems.package import Arguments, Fixed, Package
from pysolver.programs.languages import LANGUAGES, Table
from pysolver.programs.trees import File

_KEPT_CHARACTERS = 2**27
_MORE_SEEDS = 100
_HAND_SIZE = 60
_CANDIDATE_SECONDS = 2.0


@dataclass
class _Case:
    origin: str
    arguments: Arguments
    generator: Program | None = None
    seed: int = 0
    choices: replay.Choices | None = None
    answer: str | None = None
    reference_seconds: float | None = None


class OwnProblem(Problem):
    def __init__(self, package: Package, plan: Plan, table: Table = LANGUAGES) -> None:
        self.package, self._table = package, table
        self.plan = plan if package.generators else replace(plan, cases=0)
        self.warnings: list[str] = []
        self._references = [*package.right]
        self._made: dict[object, Test] = {}
        self._kept = 0
        self._examined: set[str] = set()
        self._illegal: set[int] = set()

    # Making tests

    def opening(self) -> Sequence[Steps[Test]]:
        stored = [
            (f.source.size, n, f) for n, f in enumerate(self.package.fixed) if isinstance(f.source, File)
        ]
        return [self.fixed(fixed) for *_, fixed in sorted(stored)]

    def closing(self) -> Sequence[Steps[Test]]:
        return [self.fixed(fixed) for fixed in self.package.fixed if isinstance(fixed.source, Program)]

    def drawn(self, count: int, series: int = 0, largest: float = 1) -> Iterator[Steps[Test]]:
        generators = self.package.generators
        for number in range(count if generators else 0):
            # Generators read their seed into an int.
            seed = (1 + number + 100_003 * self.plan.seed + 500_000_003 * series) % 2**31
            yield self.generated(generators[number % len(generators)], seed)

    def fixed(self, fixed: Fixed) -> Steps[Test]:
        if fixed.name in self._made:
            return self._made[fixed.name]
        try:
            answer = _text(fixed.answer) if fixed.answer else None
            text = (
                _text(fixed.source) if isinstance(fixed.source, File) else (yield from _printed(fixed.source))
            )
        except InputError as error:
            raise ProblemError(f"{fixed.name}: {error.message}") from error
        return self._keep(fixed.name, Test(text, "fixed", _Case(fixed.name, fixed.arguments, answer=answer)))

    def generated(self, generator: Program, seed: int) -> Steps[Test]:
        if (generator.name, seed) in self._made:
            return self._made[generator.name, seed]
        text = yield from _printed(generator, seed)
        origin = f"what {generator.name} prints for the seed {seed}"
        if objection := (yield from crew.objection(self.package, text, self.package.arguments.validator)):
            raise ProblemError(
                f"The generator made an illegal input: {objection}.\n{crew.on_input(origin, text)}"
            )
        if generator.name not in self._examined:
            self._examined.add(generator.name)
            self.warnings += yield from _weaknesses(generator, seed, text)
        return self._keep(
            (generator.name, seed),
            Test(text, "random", _Case(origin, self.package.arguments, generator, seed)),
        )

    def _keep(self, key: object, test: Test) -> Test:
        """For the next program of a class."""
        if self._kept < _KEPT_CHARACTERS:
            self._kept += len(test.input)
            self._made[key] = test
        return test

    def given(self, source: str | bytes) -> Steps[Test]:
        text = clean(source)
        for making in self.opening() if not self._references else ():
            if (test := (yield from making)).input.split() == text.split():
                return test
        if made := next((test for test in [*self._made.values()] if test.input == text), None):
            return made
        # A strict validator minds spaces that no editor shows.
        tidy = "".join(f"{line.rstrip()}\n" for line in text.rstrip().split("\n")) if text.strip() else ""
        objections = []
        for form in dict.fromkeys((text if text.endswith("\n") else tidy, tidy)):
            objections.append(
                (yield from crew.objection(self.package, form, self.package.arguments.validator))
            )
            if not objections[-1]:
                return Test(form, "given", _Case("the one given", self.package.arguments))
        raise InputError(objections[-1])

    # Answers and rulings

    def answer(self, test: Test) -> Steps[str]:
        case: _Case = test.case
        if case.answer is None:
            yield from self._consult_reference(
                test, _CANDIDATE_SECONDS if test.kind == "shrunk" else crew.CREW_SECONDS
            )
        assert case.answer is not None
        return case.answer

    def _consult_reference(self, test: Test, seconds: float) -> Steps[None]:
        case: _Case = test.case
        if not self._references:
            raise ProblemError(
                f"There is no right program (correct* or --reference) to answer {case.origin}."
            )
        while True:
            asked = crew.ask(self._references[0], test.input, seconds=seconds)
            run = yield from run_of(asked)
            others = [program for program in self._references if program is not asked.program]
            if run.ending != "unjudged" or not others:
                break
            self._references = others
        # Beside a stored answer, the reference may be a brute force that is not meant for this input.
        if run.ending != "finished" and (case.answer is None or run.ending not in ("timeout", "unjudged")):
            raise crew.fault("reference", asked, run, crew.on_input(case.origin, test.input))
        case.reference_seconds = run.seconds if run.ending == "finished" else 0
        if case.answer is None:
            case.answer = run.output
            self._kept += len(run.output) * (test.kind != "shrunk")

    def limits(self, test: Test, program: Program) -> Steps[Limits]:
        """This machine may be slower than the judge's, so the reference's own time stretches the limit."""
        case: _Case = test.case
        row, stated = self._table.get(program.language), self.package.seconds
        slowness = row.slowness if row else max(row.slowness for row in LANGUAGES.values())
        seconds = max(1.0, stated * slowness + slowness - 1) if stated else DEFAULT_SECONDS
        answer = yield from self.answer(test)
        if case.reference_seconds is None and self._references:
            yield from self._consult_reference(test, 2 * seconds)
        # A runtime needs memory of its own, and judges add to the limit for it.
        megabytes = (
            max(128, self.package.megabytes)
            if self.package.megabytes and slowness == 1
            else DEFAULT_MEGABYTES
        )
        output = min(
            MAX_TEXT_BYTES,
            (2**24 if self.package.checker else 2**17) + 100 * len(test.input) + 10 * len(answer),
        )
        return Limits(output, max(seconds, 3 * (case.reference_seconds or 0)), megabytes)

    def rule(self, test: Test, output: str | bytes) -> Steps[Ruling]:
        package, answer = self.package, (yield from self.answer(test))
        try:
            printed = output if isinstance(output, str) else clean(output)
        except InputError:
            return Ruling("malformed", ["The output is not text."])
        if package.checker:
            files = {"input": test.input, "output": printed, "answer": answer}
            return (yield from crew.checked(package, package.checker, files, test.case.arguments.checker))
        ruling = package.comparison.with_flags(test.case.arguments.checker).rule(answer, printed)
        if ruling.verdict != "accepted" and package.several_answers and package.comparison.absolute is None:
            reason = (
                "The output differs from the reference's. But the problem says that several answers "
                "are right and "
                "has no checker, so that proves nothing. Add one, or give --tolerance if the answers "
                "are decimals."
            )
            return Ruling("unjudged", [reason, *ruling.findings])
        return ruling

    def remarks(self, test: Test, output: str | None) -> Steps[Sequence[str]]:
        case: _Case = test.case
        remarks = [self._why_not_smaller(test)] if len(test.input) > _HAND_SIZE else []
        if output is None:
            if (case.reference_seconds or 0) >= 0.05 or (case.reference_seconds and len(test.input) > 5000):
                remarks.append(f"The reference needs {case.reference_seconds:.2f} s for this input.")
            return [*filter(None, remarks)]
        answer, occasion = (yield from self.answer(test)), crew.on_input(case.origin, test.input)
        if (own := (yield from self.rule(test, answer))).verdict != "accepted":
            raise ProblemError(f"The checker refuses the problem's own answer. {own.findings[0]}\n{occasion}")
        for other in self._references[:3]:
            run = yield from run_of(crew.ask(other, test.input, seconds=DEFAULT_SECONDS))
            if run.ending == "finished" and (yield from self.rule(test, run.output)).verdict != "accepted":
                raise ProblemError(
                    f"The right program {other.name} does not give the answer that the problem takes as "
                    "right. "
                    "One of them is wrong, or several answers are right and a checker is "
                    f"missing.\n{occasion}"
                )
        if not self.package.checker and _may_be_another_answer(answer, output):
            remarks.append(
                "The output may be another right answer. If the problem has several, it needs a checker "
                "(checker.* or --checker); without one, only the reference's answer passes."
            )
        return [*filter(None, remarks)]

    # Shrinking

    def weight(self, test: Test) -> tuple[Any, ...]:
        return len(test.input), plainness(test.input)

    def proposers(self) -> Sequence[Proposer]:
        return [self._other_seeds, self._replays, self._edits] if self._references else []

    def _other_seeds(self, test: Test) -> Steps[Offers]:
        """A given input is the one that the user wants explained."""
        more = chain(self.drawn(self.plan.cases), self.drawn(min(self.plan.cases, _MORE_SEEDS), series=1))
        return ready(more if len(test.input) > 10 and test.kind != "given" else ())

    def _replays(self, test: Test) -> Steps[Offers]:
        case: _Case = test.case
        if not case.generator or case.generator.language != "python":
            return ()
        generator = case.generator
        if case.choices is None:
            recorded = yield from self._replayed(
                generator, case, replay.recording(generator), crew.CREW_SECONDS
            )
            case.choices = recorded.case.choices if recorded else []
        requests = replay.requests(generator, case.choices) if case.choices else ()
        return (self._replayed(generator, case, request, _CANDIDATE_SECONDS) for request in requests)

    def _replayed(self, generator: Program, case: _Case, request: str, seconds: float) -> Steps[Test | None]:
        files = {replay.REQUEST: request}
        run = yield from run_of(
            crew.ask(replay.replayer(generator), "", [str(case.seed)], files, [replay.RECORD], seconds)
        )
        if run.ending != "finished" or replay.RECORD not in run.files:
            return None
        choices = [(site, value) for site, value in json.loads(run.files[replay.RECORD])]
        origin = f"what {generator.name} prints with smaller choices"
        return (
            yield from self._if_legal(
                run.output, _Case(origin, case.arguments, generator, case.seed, choices)
            )
        )

    def _edits(self, test: Test) -> Steps[Offers]:
        texts = edits(test.input) if self.package.validators and not self.package.blocked else ()
        return ready(
            self._if_legal(text, _Case("an edited one that the validator passes", test.case.arguments))
            for text in texts
        )

    def _if_legal(self, text: str, case: _Case) -> Steps[Test | None]:
        key = hash((text, *case.arguments.validator))
        if key in self._illegal or (yield from crew.objection(self.package, text, case.arguments.validator)):
            self._illegal.add(key)
            return None
        return Test(text, "shrunk", case)

    def _why_not_smaller(self, test: Test) -> str:
        package = self.package
        if not self._references:
            return "The input was not shrunk: that takes a right program (correct* or --reference)."
        if package.blocked:
            return f"The input was not edited, as a validator cannot be run: {package.blocked}"
        if package.validators:
            return ""
        replayable = "" if test.case.choices else ", or a Python generator that draws from `random`"
        return f"To shrink the input further, add a validator (validator.* or --validator){replayable}."


def _text(file: File) -> str:
    if file.size > MAX_TEXT_BYTES:
        raise InputError(f"it is past the limit of {MAX_TEXT_BYTES >> 20} MB")
    return decode(file.read()).replace("\r\n", "\n")


def _printed(generator: Program, *seed: int) -> Steps[str]:
    asked = crew.ask(generator, arguments=[*map(str, seed)])
    run = yield from run_of(asked)
    if run.ending != "finished":
        raise crew.fault("generator", asked, run, f"Its seed was {seed[0]}." if seed else "")
    return run.output.replace("\r\n", "\n")


def _weaknesses(generator: Program, seed: int, text: str) -> Steps[list[str]]:
    if (yield from _printed(generator, seed)) != text:
        return [
            f"{generator.name} ignores its seed: it printed two different inputs for the seed {seed}, "
            "so these "
            "tests cannot be repeated. The seed is its first argument."
        ]
    for other in range(1, 9):
        if (yield from _printed(generator, (seed + other) % 2**31)) != text:
            return []
    return [
        f"{generator.name} prints the same input for every seed that was tried. The seed is its first "
        "argument."
    ]


def _may_be_another_answer(answer: str, output: str) -> bool:
    """The same words in another order, or the same verdict or optimum with another witness after it."""
    right, printed = answer.strip().split("\n"), output.strip().split("\n")
    same_head = len(right) > 1 and len(printed) > 1 and right[0].split() == printed[0].split()
    has_witness = same_head and len(right[0].split()) == 1 and len(right[1].split()) > 1
    return sorted(answer.split()) == sorted(output.split()) or has_witness
