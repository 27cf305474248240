"""Mistakes about boxes, gear and accessory slots."""

from pysolver.puzzles.rpg.events import BoxRefused
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes.variant import mistake
from pysolver.puzzles.rpg.model import Code, Gear
from pysolver.puzzles.rpg.rules import SLOTS


@mistake(
    "refused-box-stays",
    "opened box",
    "The box of a refused accessory stays on the map. An opened box should always become floor.",
    common=True,
)
class RefusedBoxStays(Game):
    def open_box(self) -> None:
        super().open_box()
        if isinstance(self.events[-1], BoxRefused):
            del self.cleared[self.cell]


@mistake(
    "keeps-better-gear",
    "new gear",
    "The better weapon or armour is kept. The newest should replace the old one, even a better one.",
    common=True,
)
class KeepsBetterGear(Game):
    def bonus_after(self, old: int, found: Gear) -> int:
        return max(old, found.bonus)


@mistake("gear-adds-up", "new gear", "A new weapon or armour is added to the old one. It should replace it.")
class GearAddsUp(Game):
    def bonus_after(self, old: int, found: Gear) -> int:
        return old + found.bonus


@mistake(
    "keeps-first-gear",
    "new gear",
    "The first weapon or armour is kept for good. A new one should replace it.",
)
class KeepsFirstGear(Game):
    def bonus_after(self, old: int, found: Gear) -> int:
        return old or found.bonus


@mistake(
    "duplicate-accessory",
    "duplicates",
    "An accessory that is already worn takes another slot. A duplicate should be lost.",
    common=True,
)
class DuplicateAccessory(Game):
    def is_duplicate(self, code: Code) -> bool:
        return False


@mistake(
    "no-slot-limit",
    "slots",
    "An accessory works although all four slots were full. It should be lost and have no effect.",
)
class NoSlotLimit(Game):
    def has_free_slot(self) -> bool:
        return True


@mistake(
    "five-slots", "slots", "A fifth accessory is worn. One should be taken only if fewer than four are worn."
)
class FiveSlots(Game):
    def has_free_slot(self) -> bool:
        return self.slots_used() <= SLOTS


@mistake("three-slots", "slots", "The fourth accessory is refused. There should be four slots.")
class ThreeSlots(Game):
    def has_free_slot(self) -> bool:
        return self.slots_used() < SLOTS - 1


@mistake("cu-takes-no-slot", "CU", "CU takes no slot. It should fill one, although it does nothing.")
class CuTakesNoSlot(Game):
    def slots_used(self) -> int:
        return super().slots_used() - self.hero.accessories.count("CU")
