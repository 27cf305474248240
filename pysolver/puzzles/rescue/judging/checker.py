"""The verdict on a whole output. Every fastest route is right, with its own S."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from pysolver.core.options import as_flags
from pysolver.core.text import counted
from pysolver.judge.problem import Ruling
from pysolver.puzzles.rescue.judging.agent_check import agent_checks, agent_count
from pysolver.puzzles.rescue.judging.output_reader import Answer, read_answer
from pysolver.puzzles.rescue.model import Level, Readings

_MOST_FINDINGS = 20
_MOST_EXPLAINED_CELLS = 2_000_000


def check(levels: Sequence[Level], readings: Readings, output: str | bytes) -> Ruling:
    # One claim more than any reading wants is enough to tell that there are too many.
    answer = read_answer(output, agent_count(levels, Readings()) + 1)
    if answer.flaw:
        return Ruling("malformed", [f"Output {answer.flaw}."])
    wanted, given = agent_count(levels, readings), len(answer.claims)
    findings = [] if given == wanted else [_miscount(wanted, given)]
    findings += _agent_findings(levels, readings, answer)
    if not findings:
        return Ruling("accepted")
    hints = [_hint(other, answer) for other in _other_readings(readings) if _right(levels, other, answer)]
    return Ruling("wrong" if given else "malformed", findings, hints)


def _miscount(wanted: int, given: int) -> str:
    sent = f"the input sends {counted(wanted, 'agent')}"
    if given > wanted:
        return f"The output has too many answers: {sent}."
    return (
        f"The output ends after {counted(given, 'answer')}, but {sent}."
        if given
        else f"The output is empty, but {sent}."
    )


def _agent_findings(levels: Sequence[Level], readings: Readings, answer: Answer) -> Iterator[str]:
    """Explaining a slow route may cost a search of its level, so large levels get fewer explained."""
    explained = cells = unexplained = 0
    for agent in agent_checks(levels, readings, answer.claims):
        if agent.right:
            continue
        if explained < _MOST_FINDINGS and cells < _MOST_EXPLAINED_CELLS:
            explained += 1
            cells += len(agent.grid.costs) if agent.completes and agent.time > agent.fastest else 0
            yield agent.explained().finding
        else:
            unexplained += 1
    if unexplained:
        yield f"The output is also wrong for {counted(unexplained, 'more agent')}."


def _right(levels: Sequence[Level], readings: Readings, answer: Answer) -> bool:
    return len(answer.claims) == agent_count(levels, readings) and all(
        agent.right for agent in agent_checks(levels, readings, answer.claims)
    )


def _other_readings(readings: Readings) -> list[Readings]:
    """The nearest first."""
    others = (
        replace(
            readings,
            y_axis="up" if (readings.y_axis == "up") != axis else "down",
            count_entry=readings.count_entry != entry,
            no_last_agent=readings.no_last_agent != last,
        )
        for axis, entry, last in sorted(product((False, True), repeat=3), key=sum)
    )
    return [other for other in others if other != readings]


def _hint(readings: Readings, answer: Answer) -> str:
    flags = as_flags(replace(readings, layout="stacked" if answer.stacked else "line"))
    if not flags:
        return "The output is right under the default reading, with no options."
    return f"The output is right under another reading: {' '.join(flags)}"
