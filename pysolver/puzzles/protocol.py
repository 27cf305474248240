"""The shape that every puzzle has, and all that the command line and the bridge know of one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, Protocol, TypedDict, TypeVar

from pysolver.core.options import Options, Seeded
from pysolver.core.progress import Progress

Opts = TypeVar("Opts", bound=Options)
Recipe = TypeVar("Recipe", bound=Seeded)
Json = dict[str, object]

# An `array` in a reply, with the type that it has in the page.
Int32s = Annotated[Sequence[int], "Int32Array"]
Int64s = Annotated[Sequence[int], "BigInt64Array"]
Float64s = Annotated[Sequence[float], "Float64Array"]
Numbers = Annotated[Sequence[float], "ArrayLike<number>"]


class Rewrite(TypedDict):
    """An edit's new text, where options have to change with it. Other edits give the text alone."""

    text: str
    options: Json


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
    and `array` values arrive as typed arrays and dataclasses as objects. Its TypeScript types are
    written from the annotations, so `open_page` must be the class itself.
    """

    def summary(self) -> Mapping[str, object]:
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
