"""Reading the files that a command names, and writing its results."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from pysolver.core.errors import InputError
from pysolver.core.text import refuse_oversize

STANDARD_INPUT = "-"
_PIECE = 1 << 20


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
    with blaming(path):
        if path != STANDARD_INPUT:
            refuse_oversize(Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                return _read_within_limit(file)
        if sys.stdin is None:
            return b""
        if sys.stdin.isatty():
            tell("Reading standard input. End it with Ctrl-D (Windows: Ctrl-Z, Enter).")
        return _read_within_limit(sys.stdin.buffer)


def _read_within_limit(stream: BinaryIO) -> bytes:
    """In pieces: an endless stream is refused, and `read(limit)` would claim all that memory at once."""
    gathered = BytesIO()
    while True:
        piece = stream.read(_PIECE)
        gathered.write(piece)
        refuse_oversize(gathered.tell())
        if len(piece) < _PIECE:  # Asking again would make a terminal wait for a second Ctrl-D.
            return gathered.getvalue()


def write_result(pieces: Iterable[str]) -> None:
    sys.stdout.writelines(pieces)
    sys.stdout.flush()


def harmless(text: str) -> str:
    """What a program printed, or a file's name, must not steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else c.encode("unicode_escape").decode() for c in text)


def tell(message: str) -> None:
    print(message, file=sys.stderr)
