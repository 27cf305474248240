"""What a puzzle supplies so that programs can be judged on it, and all that `pysolver.judge` knows of one.

A puzzle is judged if its folder has `judging/`, with a `Judging` named JUDGING. A `Case` is the
puzzle's own parsed input; the judge only passes it back.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pysolver.core.dice import Dice
from pysolver.core.options import Options, Seeded, option
from pysolver.puzzles import registry

NAMES = tuple(name for name in registry.NAMES if (Path(__file__).parent / name / "judging").is_dir())


@dataclass(frozen=True)
class Ruling:
    """`malformed` is an output that cannot be read as an answer at all."""

    verdict: Literal["accepted", "wrong", "malformed"]
    findings: Sequence[str] = ()
    """One sentence for each thing that is wrong, the earliest first. Empty only if accepted."""
    hints: Sequence[str] = ()
    """Remarks that are no fault, such as the options under which the output would be right."""


@dataclass(frozen=True)
class Mistake:
    name: str
    """Public, in JSON and CSV: lower case with hyphens, such as `hr-cap`."""
    rule: str
    """The rule that it replaces. Two mistakes are combined only if their rules differ."""
    description: str
    """What the program does and what it should do, in a sentence or two."""


Mistakes = frozenset[str]
"""The names of the mistakes that one program makes. The empty set is a right program."""


@dataclass(frozen=True, kw_only=True)
class Plan(Seeded):
    """Which inputs a program is tried on. A puzzle adds its own bounds, and may change a default.

    `gen` offers these beside the puzzle's Recipe, so a name that both have must mean the same.
    """

    cases: int = option(200, "generated inputs, besides the corner cases", span=(0, 100_000))


Case = TypeVar("Case")
Opts = TypeVar("Opts", bound=Options)
Bounds = TypeVar("Bounds", bound=Plan)


@dataclass(frozen=True, kw_only=True)
class Judging(Generic[Case, Opts, Bounds]):
    """`Opts` is the puzzle's own `options`. Every function is pure, and every Case it makes is valid."""

    plan: type[Bounds]
    ignored_options: Collection[str] = ()
    """The names of the puzzle's options that have no bearing on an answer, and so are not offered."""
    read: Callable[[str | bytes], Case]
    """Raises InputError on a bad input."""
    write: Callable[[Case], str]
    """The input in its strictest form, which any right program can read."""
    check: Callable[[Case, Opts, str | bytes], Ruling]
    """Judges an output. Never raises, whatever the output holds."""

    corners: Callable[[Bounds, Opts], Iterable[Case]]
    """Small inputs, tried first. Each catalogued mistake should show on one of these or of the extremes."""
    draw: Callable[[Bounds, Opts, Dice, float], Case]
    """One generated input. The number grows from 0, for a tiny input, to 1, for the largest."""
    extremes: Callable[[Bounds, Opts], Iterable[Case]] = lambda plan, options: ()
    """Inputs at the edge of what is allowed, tried last."""
    caveat: Callable[[Bounds, Case], str] = lambda plan, case: ""
    """Why a failure on this input may not matter to the user; empty for an ordinary input."""
    smaller: Callable[[Bounds, Opts, Case], Iterable[Case]]
    """Inputs one step simpler, the boldest steps first, made lazily.

    The judge takes one on which the program still fails and asks again, so no chain of steps may be
    endless. Each costs a run of the program: offer halves before single items.
    """

    mistakes: Sequence[Mistake]
    """The catalogue, the likeliest first."""
    imitate: Callable[[Case, Opts, Mistakes], str | None]
    """What a program with these mistakes prints: with none, the right answer.

    None if there is no telling, as when it would read outside its arrays or never end.
    """
    resembles: Callable[[Case, Opts, Mistakes, str], bool]
    """Whether a program with these mistakes could print this output, whatever its tie-breaks and spacing.

    False where `imitate` gives None. Asked thousands of times for one diagnosis.
    """
    erratic: Callable[[Case, Opts, Mistakes], bool] = lambda case, options, mistakes: False
    """Whether a program with these mistakes might do anything here, so that nothing it does rules them out.

    True wherever `imitate` gives None.
    """
    turn_of: Callable[[Case, Opts, str], int | None] = lambda case, options, mistake: None
    """The turn, from 1, in which the named mistake first changes the game, if the puzzle has turns."""


def load(name: str) -> Judging[Any, Any, Any]:
    judging: Judging[Any, Any, Any] = import_module(f"pysolver.puzzles.{name}.judging").JUDGING
    return judging
