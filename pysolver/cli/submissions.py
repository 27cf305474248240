"""From a file that someone handed in to a command that runs it."""

import os
import shlex
import shutil
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from pysolver.cli.processes import Supervisor
from pysolver.cli.running import Program

_COMPILE_SECONDS = 120
_COMPILERS = {"CC": ("cc", "gcc", "clang"), "CXX": ("c++", "g++", "clang++")}
_LANGUAGES = {".c": "CC", ".cc": "CXX", ".cpp": "CXX", ".cxx": "CXX", ".c++": "CXX"}
_EXECUTABLE_STARTS = (b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_CLUTTER = ("__pycache__", "__MACOSX")


class Unfit(Exception):
    """The file cannot be run. The verdict says whose fault that is."""

    def __init__(self, verdict: str, reason: str) -> None:
        super().__init__(reason)
        self.verdict = verdict


def files_in(folder: Path) -> Iterator[Path]:
    """Subfolders count too, as course platforms give each student one."""
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _CLUTTER)
        yield from (Path(root, name) for name in sorted(names) if not name.startswith("."))


def is_source(file: Path) -> bool:
    return file.suffix.lower() in (".py", *_LANGUAGES) and file.is_file()


def command_for(file: Path, scratch: Path, supervisor: Supervisor, *, alone: bool = False) -> list[str]:
    """With `alone`, Python does not import from the file's folder, where a classmate's `heapq.py` may be."""
    file = file.absolute()
    try:
        if not file.is_file():
            raise Unfit("skipped", "This is not an ordinary file.")
        if file.suffix.lower() == ".py":
            _check_syntax(file)
            return [sys.executable, "-B", *(["-P"] if alone else []), str(file)]
        if is_source(file):
            return [_compiled(file, scratch, supervisor)]
        with file.open("rb") as opened:
            start = opened.read(4)
    except OSError as error:
        raise Unfit("unjudged", f"The file cannot be read: {error.strerror}.") from error
    if not start.startswith(_EXECUTABLE_STARTS):
        raise Unfit("skipped", "This is not Python, C, C++ or an executable.")
    if not os.access(file, os.X_OK):
        raise Unfit("unjudged", "The file lacks permission to run: chmod +x gives it.")
    return [str(file)]


def _check_syntax(file: Path) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(file.read_bytes(), file.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Unfit("compile-error", f"{type(error).__name__}: {error}") from error


def _compiled(file: Path, scratch: Path, supervisor: Supervisor) -> str:
    variable = "CXX" if file.suffix == ".C" else _LANGUAGES[file.suffix.lower()]
    compiler = shlex.split(os.environ.get(variable, "")) or [*filter(shutil.which, _COMPILERS[variable])][:1]
    if not compiler:
        raise Unfit(
            "unjudged", f"No compiler was found: install {_COMPILERS[variable][1]} or set {variable}."
        )
    built, language = str(scratch / "program.exe"), "c" if variable == "CC" else "c++"
    words = [*compiler, "-O2", "-w", "-x", language, str(file), "-o", built, "-lm"]
    run = Program(supervisor, words, scratch).run("", _COMPILE_SECONDS, 2**20)
    if run.ending == "unjudged":
        raise Unfit("unjudged", f"The compiler could not be run: {run.cause}.")
    if run.ending != "finished":
        lines = run.errors.replace(f"{file.parent}{os.sep}", "").splitlines()
        complaints = (line for line in lines if "error" in line or "undefined" in line)
        raise Unfit("compile-error", next(complaints, f"The compiler failed ({run.cause or run.ending})."))
    return built
