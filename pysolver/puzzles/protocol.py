"""The shape that every puzzle has, and all that the command line and the bridge know of one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from pysolver.core.options import Options, Seeded
from pysolver.core.progress import Progress

Opts = TypeVar("Opts", bound=Options)
Recipe = TypeVar("Recipe", bound=Seeded)
Json = dict[str, object]


class Report(Protocol):
    """A valid input and its result. Bad input has raised InputError before a Report exists."""

    @property
    def notices(self) -> Sequence[str]:
        """Warnings, and remarks on how the input was read."""

    def text(self) -> Iterator[str]:
        """What `solve` prints, in pieces of any size, line ends included."""

    def json(self) -> Json:
        """What `solve --json` prints. An iterator in it is streamed as a list."""


class Page(Report, Protocol):
    """A Report that the page can question.

    The page may call any public method, with JSON values as keyword arguments. In a reply, `bytes`
    and `array` values arrive as typed arrays and dataclasses as objects.
    """

    def summary(self) -> Json:
        """Enough to draw the first board."""


@dataclass(frozen=True)
class Puzzle(Generic[Opts, Recipe]):
    """Each puzzle's folder has one, named PUZZLE, in `puzzle.py`."""

    name: str
    title: str
    options: type[Opts]
    recipe: type[Recipe]
    solve: Callable[[str | bytes, Opts, Progress], Report]
    open_page: Callable[[str | bytes, Opts, Progress], Page]
    generate: Callable[[Recipe], str]
    recognises: Callable[[str], bool]
    """Whether the start of a cleaned text plainly belongs to this puzzle. Never raises."""
