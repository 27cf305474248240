"""The Kattis problem package, in its legacy and its 2023-07 form."""

import posixpath
from dataclasses import replace
from typing import Any

from pysolver.core.errors import ProblemError
from pysolver.judge.runs import Program
from pysolver.problems.compare import Comparison
from pysolver.problems.package import Arguments, Fixed, Package, positive, settings_in
from pysolver.programs.gather import Find, Unfit, program_at, program_in
from pysolver.programs.languages import Table, language_of
from pysolver.programs.trees import Tree, under

SETTINGS = "problem.yaml"
_REFUSED = {
    "interactive": "interactive",
    "multi-pass": "multi-pass",
    "scoring": "scored",
    "score": "scored",
    "submit-answer": "submit-answer",
}
_WRONG = ("wrong_answer", "time_limit_exceeded", "run_time_error", "rejected", "brute_force")
_DESCRIPTIONS = (".ctd", ".viva")


def read_kattis(tree: Tree, find: Find, table: Table) -> Package:
    settings = settings_in(tree, SETTINGS)
    for word in (*_words(settings.get("type")), *_words(settings.get("validation"))):
        if word in _REFUSED:
            raise ProblemError(f"{SETTINGS}: {_REFUSED[word]} problems are not supported")
    reader = _Reader(tree, find, table)
    right = sorted(
        reader.programs("submissions/accepted"), key=lambda program: table[program.language].slowness
    )
    wrong = [program for folder in _WRONG for program in reader.programs(f"submissions/{folder}")]
    before = len(reader.left_out)
    validators = [*reader.programs("input_validators"), *reader.programs("input_format_validators")]
    blocked = reader.left_out[before] if len(reader.left_out) > before else ""
    checker = _checker(reader, settings)
    flags = _words(settings.get("validator_flags"))
    inputs = [n for n in tree if n.startswith(("data/sample/", "data/secret/")) and n.endswith(".in")]
    groups = {
        folder: _arguments(tree, folder, flags) for folder in {"data/secret", *map(posixpath.dirname, inputs)}
    }
    limits = settings["limits"] if isinstance(settings.get("limits"), dict) else {}
    megabytes = positive(limits, "memory", SETTINGS)
    return Package(
        right=right,
        wrong=wrong,
        fixed=[Fixed(n, tree[n], tree.get(f"{n[:-3]}.ans"), groups[posixpath.dirname(n)]) for n in inputs],
        validators=validators,
        checker=checker,
        kattis_programs=[*validators, *filter(None, [checker])],
        comparison=Comparison(ignores_case=True),
        arguments=groups["data/secret"],
        seconds=positive(limits, "time_limit", SETTINGS),
        megabytes=int(megabytes) if megabytes else None,
        left_out=reader.left_out,
        blocked=blocked,
    )


def _words(value: object) -> list[str]:
    return [str(word) for word in value] if isinstance(value, list) else str(value or "").split()


class _Reader:
    def __init__(self, tree: Tree, find: Find, table: Table) -> None:
        self.tree, self._find, self._table = tree, find, table
        self.left_out: list[str] = []

    def programs(self, folder: str) -> list[Program]:
        entries = dict.fromkeys(name.partition("/")[0] for name in under(self.tree, folder))
        paths = (f"{folder}/{entry}" for entry in entries if not entry.endswith(_DESCRIPTIONS))
        return [program for path in paths if (program := self.program(path))]

    def program(self, path: str) -> Program | None:
        """A file or a folder."""
        try:
            if path not in self.tree:
                main, program = program_in(under(self.tree, path), path, self._table)
                beside = program_at(f"{path}/{main}", self._find, self._table[program.language])
                program = replace(program, files={**beside.files, **program.files})
            elif language := language_of(path, self._table):
                program = program_at(path, self._find, language, path)
            elif path.endswith((".h", ".hpp", ".md", ".txt")):
                return None
            else:
                raise Unfit("skipped", "Its language is not in the table.")
            first_line = program.files[program.main].partition("\n")[0]
            if first_line.startswith("#!") and "python2" in first_line:
                raise Unfit("skipped", "It is Python 2.")
        except Unfit as unfit:
            self.left_out.append(f"{path} is left out. {unfit}")
            return None
        return program


def _checker(reader: _Reader, settings: dict[str, Any]) -> Program | None:
    before = len(reader.left_out)
    found = reader.programs("output_validators")
    if under(reader.tree, "output_validator"):
        found += filter(None, [reader.program("output_validator")])
    if len(reader.left_out) > before:
        raise ProblemError(f"the output validator cannot be used: {reader.left_out[-1]}")
    if len(found) > 1:
        raise ProblemError("several output validators in one problem are not supported")
    if "custom" in _words(settings.get("validation")) and not found:
        raise ProblemError(f"{SETTINGS} says 'validation: custom', but there is no output validator")
    return next(iter(found), None)


def _arguments(tree: Tree, folder: str, flags: list[str]) -> Arguments:
    """A group takes what it does not say itself from the groups above it."""
    settings: dict[str, Any] = {}
    while folder:
        for name in ("testdata.yaml", "test_group.yaml"):
            own = settings_in(tree, f"{folder}/{name}")
            settings = {str(key).replace("_flags", "_args"): value for key, value in own.items()} | settings
        folder = posixpath.dirname(folder)
    if isinstance(settings.get("input_validator_args"), dict):
        raise ProblemError("arguments for single input validators are not supported")
    return Arguments(
        _words(settings.get("input_validator_args")), flags + _words(settings.get("output_validator_args"))
    )
