"""Compares an output with the right one, and says which map cells and fields differ.

As on the judge, spaces at the ends of lines and blank lines around the answer do not matter.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from pysolver.core.errors import InputError
from pysolver.core.text import clean, counted, filled_lines
from pysolver.judge.problem import Ruling
from pysolver.puzzles.rpg.model import TILE_NAMES, Result
from pysolver.puzzles.rpg.writer import FIELDS, closing_line, result_fields, result_text

_FIELD = re.compile(r"(passed ?turns?|lv|hp|att|def|exp)\b", re.IGNORECASE)
_LABELS = {label[:2].lower(): label for label in FIELDS}
_CLOSING_LINE = re.compile(r"(you|press)\b", re.IGNORECASE)
_ROW = re.compile(r"[.#B^&M@ \t]+")
_LINE_END_SPACES = re.compile(r"(?<![^\S\n])[^\S\n]++$", re.MULTILINE)
CLOSING = "closing"
_MOST_CELLS, _MOST_SHOWN = 6, 60
_MOST_EXTRA_LINES = 10_000
_LONGEST_LINE = 100_000

WrongCell = tuple[int, int, str, str]
"""Row and column from 0, the right symbol, and the printed one."""


@dataclass
class Answer:
    """An output's lines, sorted by what they look like. `lines` has the fields and the closing line."""

    rows: list[str] = field(default_factory=list)
    lines: dict[str, str] = field(default_factory=dict)
    strays: list[tuple[int, str]] = field(default_factory=list)


def significant(text: str) -> str:
    return _LINE_END_SPACES.sub("", text.rstrip()).lstrip("\n")


def check(result: Result, output: str | bytes) -> Ruling:
    try:
        text = clean(output)
    except InputError as error:
        return Ruling("malformed", [f"The output cannot be read: {error.message}."])
    right = significant(result_text(result))
    # Counted first, since an endless output would cost memory for each of its lines.
    is_short = text.strip().count("\n") <= len(result.map) + _MOST_EXTRA_LINES
    if is_short and significant(text) == right:
        return Ruling("accepted")
    if not text.strip():
        return Ruling("malformed", ["The output is empty."])
    answer = _read_answer(text, result)
    if not answer.lines and not answer.rows:
        number, line = answer.strays[0]
        found = f"line {number} is {_shown(line)}"
        return Ruling("malformed", [f"The output has neither the map nor the hero's numbers: {found}."])
    findings = [*_stray_findings(answer), *_map_findings(result, answer), *_line_findings(result, answer)]
    if not (findings or is_short):
        findings = ["The values are right, but thousands of blank lines stand between them."]
    return Ruling("wrong", findings or [_layout_finding(right, text)])


def _read_answer(text: str, result: Result) -> Answer:
    answer, width = Answer(), len(result.map[0])
    most = len(result.map) + _MOST_EXTRA_LINES
    number, counted_to = 1, 0
    for line, start in islice(filled_lines(text), most):
        number, counted_to, line = number + text.count("\n", counted_to, start), start, line[:_LONGEST_LINE]
        named = _FIELD.match(line)
        label = _LABELS[named[0][:2].casefold()] if named else CLOSING if _CLOSING_LINE.match(line) else ""
        if label and label not in answer.lines:
            answer.lines[label] = line
        elif not label and _ROW.fullmatch(line):
            answer.rows.append("".join(line.split()))
        elif not answer.lines and len(line) == width and _ROW.search(line):
            answer.rows.append(line)  # A row with a symbol of the program's own in it.
        else:
            answer.strays.append((number, line))
    return answer


def wrong_cells_in(result: Result, output: str) -> Iterator[WrongCell]:
    with suppress(InputError):
        yield from _wrong_cells(result, _read_answer(clean(output), result))


def wrong_values_in(result: Result, output: str) -> dict[str, str]:
    """What is printed for each field, and as the closing line, where that is there and has another value."""
    lines = _read_answer(clean(output), result).lines
    right = {**result_fields(result), CLOSING: "".join(closing_line(result).split())}
    printed = {label: "".join(_value(lines[label]).split()) for label in right if label in lines}
    return {label: value for label, value in printed.items() if value != right[label]}


def _value(line: str) -> str:
    return (_FIELD.sub("", line, count=1) if _FIELD.match(line) else line).strip(" \t:=")


def _wrong_cells(result: Result, answer: Answer) -> Iterator[WrongCell]:
    """Only in the rows that can be lined up with the right ones."""
    if len(answer.rows) == len(result.map):
        for row, (right, printed) in enumerate(zip(result.map, answer.rows, strict=True)):
            if right != printed and len(right) == len(printed):
                pairs = enumerate(zip(right, printed, strict=True))
                yield from ((row, column, ours, theirs) for column, (ours, theirs) in pairs if ours != theirs)


def _shown(text: str) -> str:
    return repr(text if len(text) <= _MOST_SHOWN else text[: _MOST_SHOWN - 3] + "...")


def _symbol(symbol: str) -> str:
    return f"{symbol!r} ({TILE_NAMES[ord(symbol)]})" if ord(symbol) in TILE_NAMES else repr(symbol)


def _stray_findings(answer: Answer) -> Iterator[str]:
    if answer.strays:
        number, line = answer.strays[0]
        others = f", and neither are {len(answer.strays) - 1:,} more" if len(answer.strays) > 2 else ""
        others = others or (f", and neither is line {answer.strays[1][0]}" if answer.strays[1:] else "")
        yield f"Line {number}, {_shown(line)}, is not part of the answer{others}. Is it a debug print?"


def _map_findings(result: Result, answer: Answer) -> Iterator[str]:
    height, width = len(result.map), len(result.map[0])
    if len(answer.rows) != height:
        yield f"The map has {counted(len(answer.rows), 'row')}, and should have {height:,}."
        return
    for number, row in enumerate(answer.rows, 1):
        if len(row) != width:
            yield f"Row {number} of the map has {counted(len(row), 'cell')}, and should have {width:,}."
            break
    cells = _wrong_cells(result, answer)
    for row_index, column, ours, theirs in islice(cells, _MOST_CELLS):
        yield f"Row {row_index + 1}, column {column + 1} is {_symbol(theirs)}, and should be {_symbol(ours)}."
    if more := sum(1 for _ in cells):
        yield f"The map differs in {counted(more, 'more cell')}."


def _line_findings(result: Result, answer: Answer) -> Iterator[str]:
    for label, value in result_fields(result).items():
        right, line = f"{label} : {value}", answer.lines.get(label)
        if line is None:
            yield f"The line {right!r} is missing."
        elif line != right:
            printed = _value(line)
            if "".join(printed.split()) == value:
                yield f"{_shown(line)} has the right value, but must be written {right!r}."
            else:
                yield f"{label} is {_shown(printed)}, and should be {value!r}."
    right, line = closing_line(result), answer.lines.get(CLOSING)
    if line is None:
        yield f"The last line, {_shown(right)}, is missing."
    elif line != right:
        yield f"The last line is {_shown(line)}, and should be {_shown(right)}."


def _layout_finding(right: str, text: str) -> str:
    """Every value is right, so the fault is in the order of lines, a blank one, or spaces."""
    skipped = text.count("\n", 0, len(text) - len(text.lstrip()))
    pairs = zip_longest(right.split("\n"), significant(text).split("\n"), fillvalue="")
    number, ours, theirs = next((n, a, b) for n, (a, b) in enumerate(pairs, skipped + 1) if a != b)
    found = _shown(theirs) if theirs else "blank"
    return (
        f"The values are right, but not their layout: line {number} is {found}, and should be {_shown(ours)}."
    )
