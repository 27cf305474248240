"""A class's results as rows, and as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields

from pysolver.judge.stress import Outcome

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one, quoted or not.
_FORMULA_START = re.compile(r"""(^|[;,])(?=[\s"]*[-=+@＝＋－＠])""")  # noqa: RUF001


@dataclass(frozen=True)
class Mark:
    """The fields are the columns of the CSV file."""

    file: str
    verdict: str
    passed: int = 0
    tests: int = 0
    mistakes: str = ""
    finding: str = ""
    input: str = ""


def mark(file: str, outcome: Outcome) -> Mark:
    return Mark(
        file,
        outcome.verdict,
        outcome.passed,
        outcome.tests,
        " ".join(mistake.name for mistake in outcome.diagnosis),
        " ".join([*outcome.findings[:1], outcome.caveat]).strip(),
        outcome.input or "",
    )


def csv_text(marks: Iterable[Mark]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(field.name for field in fields(Mark))
    for row in marks:
        *cells, failing_input = astuple(row)
        writer.writerow([*(_inert(cell) if isinstance(cell, str) else cell for cell in cells), failing_input])
    # Without the mark, Excel reads the file in a local code page.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _inert(cell: str) -> str:
    """One line, with an apostrophe wherever a formula could start."""
    line = "".join(character if character.isprintable() else " " for character in cell)
    return _FORMULA_START.sub(r"\1'", line)
