"""What a turn can bring. Rows and columns count from 1, and an `hp` is the hero's afterwards.

Nothing changes an event. They are not frozen only because that would double the time of a game.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pysolver.puzzles.rpg.model import Ending, Gear, Hero, Item, Monster

Obstacle = Literal["wall", "edge"]
Refusal = Literal["duplicate", "full"]


@dataclass(slots=True)
class Move:
    type: ClassVar = "move"
    row: int
    column: int


@dataclass(slots=True)
class Bump:
    type: ClassVar = "bump"
    obstacle: Obstacle


@dataclass(slots=True)
class Trap:
    type: ClassVar = "trap"
    damage: int
    hp: int


@dataclass(slots=True)
class BoxTaken:
    type: ClassVar = "box_taken"
    item: Item


@dataclass(slots=True)
class BoxReplaced:
    type: ClassVar = "box_replaced"
    item: Gear
    old_bonus: int


@dataclass(slots=True)
class BoxRefused:
    type: ClassVar = "box_refused"
    item: Item
    reason: Refusal


@dataclass(slots=True)
class Blows:
    """One side of a fight: the damage of its first blow and of each later one, and how many it struck."""

    first: int
    later: int
    count: int

    @property
    def total(self) -> int:
        return self.first + self.later * (self.count - 1) if self.count else 0


@dataclass(slots=True)
class Fight:
    """`attack` and `defence` are the hero's, with gear. `factor` multiplies the first blow's attack."""

    type: ClassVar = "fight"
    monster: Monster
    boss: bool
    attack: int
    defence: int
    factor: int
    dealt: Blows
    taken: Blows
    won: bool
    hp: int


@dataclass(slots=True)
class Heal:
    type: ClassVar = "heal"
    accessory: Literal["HR", "HU"]
    amount: int
    hp: int


@dataclass(slots=True)
class Experience:
    """The monster was `worth` so much, the hero `gained` so much, and now has `exp`."""

    type: ClassVar = "experience"
    worth: int
    gained: int
    exp: int


@dataclass(slots=True)
class LevelUp:
    type: ClassVar = "level_up"
    level: int
    hp: int


@dataclass(slots=True)
class Revival:
    type: ClassVar = "revival"
    row: int
    column: int
    hp: int


@dataclass(slots=True)
class End:
    type: ClassVar = "end"
    outcome: Ending
    killer: str | None


BoxEvent = BoxTaken | BoxReplaced | BoxRefused
Event = Move | Bump | Trap | BoxEvent | Fight | Heal | Experience | LevelUp | Revival | End


@dataclass(frozen=True, slots=True)
class Turn:
    """One command and what it brought. `row`, `column` and `hero` are as the turn left them."""

    number: int
    command: str
    events: tuple[Event, ...]
    row: int
    column: int
    hero: Hero
