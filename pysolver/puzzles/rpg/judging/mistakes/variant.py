"""A mistake is a subclass of Game that replaces one rule. Two mistakes combine by inheritance."""

from collections.abc import Callable
from dataclasses import dataclass

from pysolver.judge.catalogue import Mistake
from pysolver.puzzles.rpg.events import Event
from pysolver.puzzles.rpg.game import Game


class EndlessError(Exception):
    """A program with this mistake would never finish the game."""


@dataclass(frozen=True)
class Variant:
    mistake: Mistake
    game: type[Game]
    common: bool


def mistake(name: str, rule: str, text: str, *, common: bool = False) -> Callable[[type[Game]], Variant]:
    """`common` puts it among the first to be named when several fit.

    Mistakes of different rules that replace the same method must defer to `super()`, so that both act.
    """
    return lambda game: Variant(Mistake(name, rule, text), game, common)


class RemembersStep(Game):
    """For the mistakes that leave the hero on the cell that they came from."""

    came_from = 0

    def take_turn(self, command: str) -> list[Event]:
        self.came_from = self.cell
        return super().take_turn(command)
