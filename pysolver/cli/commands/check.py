import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pysolver.cli.files import STANDARD_INPUT, CommandError, blaming, read_bytes, tell, write_result
from pysolver.cli.flags import Command, add_flags, options_from
from pysolver.cli.wording import checked_text
from pysolver.core.errors import InputError
from pysolver.judge.check import Checked, check
from pysolver.judge.trial import Bench
from pysolver.puzzles import judged
from pysolver.puzzles.protocol import Puzzle

_FORMS = {
    None: "INPUT OUTPUT [ANSWER]",
    "testlib": "INPUT OUTPUT ANSWER",
    "kattis": "INPUT ANSWER FEEDBACK_DIR < OUTPUT",
}
_TESTLIB_STATUS = {"accepted": 0, "wrong": 1, "malformed": 2}
_KATTIS_ACCEPTED, _KATTIS_WRONG = 42, 43


def declare(parser: ArgumentParser, puzzle: Puzzle[Any, Any]) -> None:
    forms = (
        f"%(prog)s [options] {f'--protocol {name} ' if name else ''}{form}" for name, form in _FORMS.items()
    )
    parser.usage = "\n       ".join(forms)
    parser.add_argument("files", nargs="+", metavar="FILE", help="'-' is standard input; ANSWER is not read")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="print the result as JSON")
    style.add_argument("--protocol", choices=("testlib", "kattis"), help="act as that kind of checker")
    add_flags(parser, puzzle.options, without=judged.load(puzzle.name).ignored_options)


def run(arguments: Namespace, puzzle: Puzzle[Any, Any]) -> int:
    files, protocol = arguments.files, arguments.protocol
    if len(files) not in ((3,) if protocol else (2, 3)):
        raise CommandError(f"pysolver: check takes {_FORMS[protocol]}")
    output = STANDARD_INPUT if protocol == "kattis" else files[1]
    if files[0] == output == STANDARD_INPUT:
        raise CommandError("pysolver: the input and the output cannot both be standard input")
    judging = judged.load(puzzle.name)
    checked = _checked(
        Bench(judging, options_from(arguments, puzzle.options), judging.plan()), files[0], output
    )
    if protocol == "testlib":
        tell(checked_text(checked).rstrip())
        return _TESTLIB_STATUS[checked.verdict]
    if protocol == "kattis":
        with blaming(files[2]):
            Path(files[2], "judgemessage.txt").write_bytes(checked_text(checked).encode())
        return _KATTIS_ACCEPTED if checked.verdict == "accepted" else _KATTIS_WRONG
    write_result([json.dumps(asdict(checked)) + "\n" if arguments.json else checked_text(checked)])
    return int(checked.verdict != "accepted")


def _checked(bench: Bench, input_file: str, output_file: str) -> Checked:
    source = read_bytes(input_file)
    try:
        output = read_bytes(output_file)
    except CommandError as error:
        if not isinstance(error.__cause__, InputError):
            raise
        return Checked("malformed", ["The output is too large to be an answer."], [])
    with blaming(input_file):
        return check(bench, source, output)


COMMAND = Command("say whether an output is right, and why not", judged.NAMES, declare, run)
