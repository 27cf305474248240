"""Mistakes about RE."""

from dataclasses import replace
from functools import cached_property

from pysolver.puzzles.rpg.events import Fight, Refusal
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes.variant import RemembersStep, mistake
from pysolver.puzzles.rpg.model import TRAP_NAME, Code, Monster


@mistake(
    "re-not-consumed", "RE is spent", "RE revives again and again. One revival should spend it.", common=True
)
class ReNotConsumed(Game):
    def spend_re(self) -> None:
        pass


@mistake("re-keeps-slot", "RE is spent", "A spent RE still fills its slot. The slot should be free again.")
class ReKeepsSlot(Game):
    spent = 0

    def spend_re(self) -> None:
        self.spent += 1
        super().spend_re()

    def slots_used(self) -> int:
        return super().slots_used() + self.spent


@mistake(
    "re-only-once", "RE is spent", "After a revival a new RE is not worn. It should be worn, and work again."
)
class ReOnlyOnce(Game):
    revived = False

    def spend_re(self) -> None:
        self.revived = True
        super().spend_re()

    def refusal(self, code: Code) -> Refusal | None:
        return "duplicate" if code == "RE" and self.revived else super().refusal(code)


@mistake("re-drops-all", "RE is spent", "A revival takes away every accessory. Only RE should go.")
class ReDropsAll(Game):
    def spend_re(self) -> None:
        self.hero.accessories = ()


@mistake(
    "re-monster-hp",
    "RE's opponent",
    "The monster keeps its wounds after the hero revives. It should be back to full HP.",
    common=True,
)
class ReMonsterHp(Game):
    @cached_property
    def hp_left(self) -> dict[int, int]:
        return {}

    def fight(self, monster: Monster, boss: bool) -> None:
        super().fight(replace(monster, hp=self.hp_left.get(self.cell, monster.hp)), boss)

    def lose(self, fight: Fight) -> None:
        self.hp_left[self.cell] = fight.monster.hp - self.lasting_wound(fight)
        super().lose(fight)

    def lasting_wound(self, fight: Fight) -> int:
        return fight.dealt.total


class FirstWoundLasts(Game):
    """`re-monster-hp` in a program that strikes the first blow, and works out the others by division."""

    def lasting_wound(self, fight: Fight) -> int:
        return fight.dealt.first


@mistake("re-removes-monster", "RE's opponent", "The monster vanishes when the hero revives. It should stay.")
class ReRemovesMonster(Game):
    def revive(self, killer: str) -> None:
        if killer != TRAP_NAME:
            self.clear_cell()
        super().revive(killer)


@mistake("re-on-trap", "RE works", "RE ignores a death by trap. It should work on any death.", common=True)
class ReOnTrap(Game):
    def fall(self, killer: str) -> None:
        (self.die if killer == TRAP_NAME else super().fall)(killer)


@mistake("re-skips-boss", "RE works", "RE ignores a death by the boss. It should work on any death.")
class ReSkipsBoss(Game):
    def lose(self, fight: Fight) -> None:
        if fight.boss:
            self.die(fight.monster.name)
        else:
            super().lose(fight)


@mistake(
    "re-stays-on-trap",
    "RE's place",
    "After a death by trap the hero revives on the trap. RE should return them to the starting cell.",
    common=True,
)
class ReStaysOnTrap(Game):
    def revival_cell(self, killer: str) -> int:
        return self.cell if killer == TRAP_NAME else super().revival_cell(killer)


@mistake(
    "re-no-return",
    "RE's place",
    "The hero revives on the trap, or where they attacked from. RE should return them to the start.",
)
class ReNoReturn(RemembersStep):
    def revival_cell(self, killer: str) -> int:
        return self.cell if killer == TRAP_NAME else self.came_from


@mistake(
    "re-starting-hp", "RE's HP", "The hero revives with 20 HP. They should get the max HP of their level."
)
class ReStartingHp(Game):
    def hp_after_revival(self) -> int:
        return self.max_hp(1)
