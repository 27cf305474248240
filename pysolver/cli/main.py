"""`pysolver COMMAND PUZZLE ...`: picks the command, and turns every failure into a message and a status."""

import io
import os
import sys
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from pysolver import __version__
from pysolver.cli import commands
from pysolver.cli.files import CommandError, tell
from pysolver.cli.flags import Command
from pysolver.core.errors import InputError
from pysolver.puzzles import registry

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
TESTLIB_FAILURE = 3
"""To testlib, 2 is a verdict on the contestant."""
_COMMANDS = tuple(module.name for module in iter_modules(commands.__path__))


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO) and sys.stdout is sys.__stdout__:
            # Unbuffered, Python drops what a filling disk leaves of a write, and says nothing.
            sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.buffer))
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        return _run(words)
    except SystemExit as stop:
        if stop.code != BAD_INPUT:
            raise
    except CommandError as error:
        tell(str(error))
    except InputError as error:
        tell(f"pysolver: {error}")
    except MemoryError:
        tell("pysolver: this input needs more memory than is free")
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output again as it exits, which would fail and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        tell(f"pysolver: {error}")
    except Exception as error:
        # Left to Python, this would end in status 1, which says that the answer is wrong.
        tell(f"pysolver: an error of our own, please report it: {error!r}")
    return TESTLIB_FAILURE if {"testlib", "--protocol=testlib"} & {*words} and "check" in words else BAD_INPUT


def _command(name: str) -> Command:
    command: Command = import_module(f"{commands.__name__}.{name}").COMMAND
    return command


def _run(words: list[str]) -> int:
    """Only the chosen command and puzzle are imported, which keeps a short run short."""
    if not words or words[0] not in _COMMANDS:
        _overview().parse_args(words or ["--help"])
    name, command = words[0], _command(words[0])
    split = words.index("--") if "--" in words else len(words)
    words, program = words[1:split], words[split + 1 :]
    # Flags may come before the puzzle's name too.
    chosen = next((word for word in words if word in command.puzzles), None)
    parser = ArgumentParser(prog=f"pysolver {name}", description=command.help, allow_abbrev=False)
    if chosen is None:
        parser.add_argument("puzzle", choices=command.puzzles)
        parser.epilog = f"For a puzzle's options: pysolver {name} PUZZLE --help"
        parser.parse_args(words[:1])
        raise SystemExit(BAD_INPUT)
    words.remove(chosen)
    puzzle = registry.load(chosen)
    parser.prog += f" {chosen}"
    command.declare(parser, puzzle)
    if parser.get_default("program") is None:
        # The command runs no program, so `--` has its usual meaning.
        parsed = (
            parser.parse_args([*words, "--", *program]) if program else parser.parse_intermixed_args(words)
        )
        return command.run(parsed, puzzle)
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}; the program to run goes after '--'")
    arguments.program = program
    return command.run(arguments, puzzle)


def _overview() -> ArgumentParser:
    listing = "\n".join(f"  {name:8}{_command(name).help}" for name in _COMMANDS)
    parser = ArgumentParser(
        prog="pysolver",
        usage="pysolver COMMAND PUZZLE [options]",
        description=f"commands:\n{listing}\n\npuzzles: {', '.join(registry.NAMES)}",
        epilog="For more: pysolver COMMAND PUZZLE --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"pysolver {__version__}")
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help="one of the above")
    parser.add_argument("rest", nargs=REMAINDER, metavar="PUZZLE", help="one of the above")
    return parser
