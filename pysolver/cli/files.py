"""Reading the files that a command names, and writing its results."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pysolver.core.errors import InputError
from pysolver.core.text import MAX_TEXT_BYTES, refuse_oversize

STANDARD_INPUT = "-"


class CommandError(Exception):
    """Bad input or usage: the message is printed as it is, and the exit status is 2."""


def shown_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_INPUT else path


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Reports bad input and failed file operations inside the block as faults of this file."""
    try:
        yield
    except InputError as error:
        raise CommandError(f"{shown_name(path)}: {error}") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"{shown_name(path)}: {error.strerror or error}") from error


def read_bytes(path: str) -> bytes:
    """Never reads much past the limit, so an endless stream is refused too."""
    with blaming(path):
        if path == STANDARD_INPUT:
            if sys.stdin is None:
                return b""
            if sys.stdin.isatty():
                tell("Reading standard input. End it with Ctrl-D (Windows: Ctrl-Z, Enter).")
            data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        else:
            refuse_oversize(Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                data = file.read(MAX_TEXT_BYTES + 1)
        refuse_oversize(len(data))
        return data


def write_result(pieces: Iterable[str]) -> None:
    sys.stdout.writelines(pieces)
    sys.stdout.flush()


def tell(message: str) -> None:
    print(message, file=sys.stderr)
