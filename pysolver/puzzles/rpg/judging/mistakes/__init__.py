"""The catalogue of mistakes, and games played with them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations

from pysolver.judge.catalogue import Mistakes
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes import boxes, ending, fights, growth, revival, walking
from pysolver.puzzles.rpg.judging.mistakes.variant import EndlessError, Variant
from pysolver.puzzles.rpg.model import Dungeon, Result

_FOUND = [
    value
    for module in (ending, walking, boxes, revival, growth, fights)
    for value in vars(module).values()
    if isinstance(value, Variant)
]
VARIANTS = {found.mistake.name: found for found in sorted(_FOUND, key=lambda found: not found.common)}
CATALOGUE = tuple(variant.mistake for variant in VARIANTS.values())
MAY_NEVER_END = frozenset(["no-minimum-damage"])

# Ways to write a program that make no difference to a right one, and the mistakes that they do change.
_STYLES = (
    (growth.HealsFirst, {"hr-cap", "level-no-refill", "level-old-max"}),
    (revival.FirstWoundLasts, {"re-monster-hp"}),
    (fights.ChecksHpAfterWin, {"hero-survives-zero"}),
)


@cache
def game_with(mistakes: Mistakes, styles: tuple[type[Game], ...] = ()) -> type[Game]:
    return type("Mistaken", (*styles, *(VARIANTS[name].game for name in sorted(mistakes)), Game), {})


def results_with(dungeon: Dungeon, mistakes: Mistakes) -> Iterator[Result]:
    """What a program with these mistakes may arrive at: nothing if its game would never end."""
    styles = [style for style, shown_by in _STYLES if mistakes & shown_by]
    with suppress(EndlessError):
        for size in range(len(styles) + 1):
            for chosen in combinations(styles, size):
                yield game_with(mistakes, chosen)(dungeon).finish()


def first_effect(dungeon: Dungeon, name: str) -> int | None:
    """The turn after which the two games first differ: the last one if only the printing does."""
    right, wrong = Game(dungeon), game_with(frozenset([name]))(dungeon)
    try:
        for _ in zip(right.play(), wrong.play(), strict=False):
            if _state(right) != _state(wrong):
                return right.turn
    except EndlessError:
        return right.turn
    return right.turn if right.turn and right.finish() != wrong.finish() else None


def _state(game: Game) -> object:
    return game.cell, game.hero, len(game.cleared), game.is_over(), game.passed_turns()
