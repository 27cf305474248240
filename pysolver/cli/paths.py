"""The programs, folders and zips that a command's words name."""

import shlex
import shutil
from dataclasses import replace
from pathlib import Path

from pysolver.cli.files import CommandError, blaming, harmless
from pysolver.judge.runs import Program
from pysolver.programs.gather import Find, Unfit, program_at, program_in
from pysolver.programs.languages import Table, language_of
from pysolver.programs.trees import File, Tree, file_at, folder_tree, zip_tree


def tree_at(path: str) -> Tree:
    if not Path(path).exists():
        raise CommandError(f"{path}: there is no such folder or zip")
    with blaming(path):
        return folder_tree(Path(path)) if Path(path).is_dir() else zip_tree(Path(path))


def on_disk(path: str) -> File | None:
    try:
        return file_at(Path(path)) if Path(path).is_file() else None
    except OSError:
        return None


def program_from(words: list[str], table: Table, find: Find = on_disk) -> Program:
    """One source file, one folder or zip of them, or else a command."""
    name, path = words[0], Path(words[0])
    language = language_of(name, table)
    try:
        if len(words) == 1 and language and on_disk(name):
            return program_at(path.resolve().as_posix(), find, language, name)
        if len(words) == 1 and (path.is_dir() or (path.suffix == ".zip" and on_disk(name))):
            main, program = program_in(tree_at(name), name, table)
            return replace(program, name=(path / main).as_posix())
    except Unfit as unfit:
        raise CommandError(harmless(f"{name}: {unfit}")) from unfit
    if found := shutil.which(name):
        return Program(name, main=shlex.join([str(Path(found).absolute()), *words[1:]]))
    advice = "there is no such file" if language else "there is no such program"
    if language and on_disk(name):
        advice = "name a source file alone, or the folder of a program that has several"
    elif on_disk(name):
        advice = f"write it as ./{name}" if shutil.which(f"./{name}") else "the file is not executable"
        advice += "" if shutil.which(f"./{name}") else ", and in no language that 'pysolver languages' lists"
    elif " " in name:
        advice += "; leave out the quotes around the command"
    raise CommandError(f"{name}: {advice}")
