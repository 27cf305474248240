"""Mistakes about moves, edges and traps."""

from pysolver.puzzles.rpg.events import Obstacle
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes.variant import mistake
from pysolver.puzzles.rpg.model import TRAP


@mistake(
    "trap-bump",
    "blocked on a trap",
    "A blocked move on a trap does no damage. The hero is still on the trap, which should hurt again.",
    common=True,
)
class TrapBump(Game):
    def stay(self, obstacle: Obstacle) -> None:
        pass


@mistake(
    "trap-edge-bump",
    "blocked on a trap",
    "A move off a trap that the map's edge blocks does no damage. The trap should hurt again.",
    common=True,
)
class TrapEdgeBump(Game):
    def stay(self, obstacle: Obstacle) -> None:
        if obstacle != "edge":
            super().stay(obstacle)


@mistake(
    "trap-wall-bump",
    "blocked on a trap",
    "A move off a trap that a wall blocks does no damage. The trap should hurt again.",
    common=True,
)
class TrapWallBump(Game):
    def stay(self, obstacle: Obstacle) -> None:
        if obstacle != "wall":
            super().stay(obstacle)


@mistake("trap-single-use", "trap stays", "A trap becomes floor once it has hurt. It should stay for good.")
class TrapSingleUse(Game):
    def spring_trap(self) -> None:
        self.clear_cell()
        super().spring_trap()


@mistake(
    "trap-erased", "trap stays", "A trap becomes floor when the hero steps off it. It should stay for good."
)
class TrapErased(Game):
    def move(self, row: int, column: int) -> None:
        if self.dungeon.tiles[self.cell] == TRAP:
            self.clear_cell()
        super().move(row, column)


@mistake(
    "trap-defended", "trap damage", "Defence lowers a trap's damage. It should be 5 whatever the defence."
)
class TrapDefended(Game):
    def trap_damage(self) -> int:
        return max(1, super().trap_damage() - self.defence())


@mistake("dx-trap-ignored", "trap damage", "Traps cost 5 HP with DX too. With DX they should cost 1.")
class DxTrapIgnored(Game):
    def trap_damage(self) -> int:
        return 5


@mistake("dx-trap-harmless", "trap damage", "Traps cost nothing with DX. They should cost 1 HP.")
class DxTrapHarmless(Game):
    def trap_damage(self) -> int:
        return 0 if "DX" in self.hero.accessories else super().trap_damage()


@mistake(
    "trap-spares-at-zero",
    "death by trap",
    "The hero lives on when a trap leaves exactly 0 HP. At 0 the hero should be dead.",
)
class TrapSparesAtZero(Game):
    def is_dead(self) -> bool:
        return self.hero.hp < 0


@mistake("up-down-swapped", "directions", "U and D are swapped. U should go towards the first row.")
class UpDownSwapped(Game):
    def target(self, command: str) -> tuple[int, int]:
        return super().target({"U": "D", "D": "U"}.get(command, command))


@mistake(
    "first-line-blocked",
    "edges",
    "The first row and column count as outside the map: the bounds check is off by one.",
)
class FirstLineBlocked(Game):
    def obstacle(self, row: int, column: int) -> Obstacle | None:
        return "edge" if 0 in (row, column) else super().obstacle(row, column)


@mistake(
    "last-line-blocked",
    "edges",
    "The last row and column count as outside the map: the bounds check is off by one.",
)
class LastLineBlocked(Game):
    def obstacle(self, row: int, column: int) -> Obstacle | None:
        last = row == self.dungeon.height - 1 or column == self.dungeon.width - 1
        return "edge" if last else super().obstacle(row, column)
