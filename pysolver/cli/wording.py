"""Verdicts as text for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import islice
from textwrap import indent

from pysolver.judge.check import Checked
from pysolver.judge.diagnose import Named
from pysolver.judge.stress import HEADLINES, Outcome

_MOST_LINES = 40
_LONGEST_LINE = 400


def harmless(text: str) -> str:
    """What a program printed, or a file's name, must not steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else c.encode("unicode_escape").decode() for c in text)


def checked_text(checked: Checked) -> str:
    lines = [HEADLINES[checked.verdict], *checked.findings, *checked.hints]
    if checked.diagnosis:
        lines.append(
            "Any one of these would explain the output:"
            if checked.alternatives
            else "This would explain the output:"
        )
        lines += map(_mistake, checked.diagnosis)
    return harmless("\n".join(lines)) + "\n"


def outcome_text(outcome: Outcome, saved: str | None) -> str:
    if outcome.input is None:
        return f"Accepted: all {outcome.tests} tests passed.\n"
    return harmless("\n\n".join(_paragraphs(outcome, outcome.input, saved))) + "\n"


def _paragraphs(outcome: Outcome, failing: str, saved: str | None) -> Iterator[str]:
    yield "\n".join(
        [f"{HEADLINES[outcome.verdict]} on test {outcome.passed + 1} of {outcome.tests}", *outcome.findings]
    )
    yield _block(f"Smallest failing input (saved as {saved})" if saved else "Smallest failing input", failing)
    yield _block("A right answer", outcome.expected or "")
    yield _block("The program printed", outcome.actual or "")
    if outcome.errors.strip():
        yield _block("Its standard error ended with", "\n".join(outcome.errors.splitlines()[-_MOST_LINES:]))
    yield from filter(None, [outcome.caveat, *outcome.hints])
    yield from _diagnosis(outcome.diagnosis, failing)


def _diagnosis(diagnosis: Sequence[Named], failing: str) -> Iterator[str]:
    if not diagnosis:
        yield "No mistake in the catalogue reproduces what this program does."
        return
    yield "\n".join(["The mistake:" if len(diagnosis) == 1 else "The mistakes:", *map(_mistake, diagnosis)])
    for mistake in diagnosis:
        if mistake.input != failing:
            yield _block(f"{mistake.name} shows on this input", mistake.input)


def _mistake(mistake: Named) -> str:
    turn = f" It first matters in turn {mistake.turn}." if mistake.turn else ""
    return f"  {mistake.name}: {mistake.description}{turn}"


def excerpt(text: str, most_lines: int = _MOST_LINES) -> str:
    lines = text.splitlines()
    shown = [
        line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + " ..."
        for line in islice(lines, most_lines)
    ]
    return "\n".join([*shown, "..."] if len(lines) > most_lines else shown)


def _block(title: str, text: str) -> str:
    return f"{title}:\n{indent(excerpt(text) if text.strip() else '(nothing)', '  ')}"
