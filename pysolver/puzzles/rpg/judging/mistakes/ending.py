"""Mistakes in counting turns, ending the game and printing its last state."""

from dataclasses import replace

from pysolver.puzzles.rpg.events import Fight, Obstacle
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes.variant import RemembersStep, mistake
from pysolver.puzzles.rpg.model import HERO, TRAP, Monster, Result


@mistake(
    "ends-on-last-move",
    "last turn",
    "The turn count is one short when the very last command wins or kills. That command should count too.",
    common=True,
)
class EndsOnLastMove(Game):
    def passed_turns(self) -> int:
        return super().passed_turns() - (self.is_over() and self.turn == len(self.dungeon.commands))


@mistake(
    "leftover-moves",
    "last turn",
    "Commands after the win or death are counted. Only those carried out should be.",
    common=True,
)
class LeftoverMoves(Game):
    def passed_turns(self) -> int:
        return super().passed_turns() + (len(self.dungeon.commands) - self.turn) * self.is_over()


@mistake("final-turn-uncounted", "last turn", "The turn that wins or kills is never counted. It should be.")
class FinalTurnUncounted(Game):
    def passed_turns(self) -> int:
        return super().passed_turns() - self.is_over()


@mistake(
    "extra-turn",
    "last turn",
    "One turn too many is counted when the commands run out. There should be one for each command.",
)
class ExtraTurn(Game):
    def passed_turns(self) -> int:
        return super().passed_turns() + (not self.is_over() and self.turn == len(self.dungeon.commands))


@mistake(
    "bump-uncounted", "blocked turn", "A blocked move is not counted. Every command should count as a turn."
)
class BumpUncounted(Game):
    bumps = 0

    def bump(self, obstacle: Obstacle) -> None:
        self.bumps += 1
        super().bump(obstacle)

    def passed_turns(self) -> int:
        return super().passed_turns() - self.bumps


@mistake(
    "last-move-continues",
    "closing line",
    "A win or death on the last command prints 'Press any key to continue.' It should print the ending.",
)
class LastMoveContinues(Game):
    def result(self) -> Result:
        result = super().result()
        return replace(result, outcome="unfinished") if self.turn == len(self.dungeon.commands) else result


@mistake(
    "plays-on-after-win", "game over", "The commands go on after the boss falls. The game should end there."
)
class PlaysOnAfterWin(Game):
    def is_over(self) -> bool:
        return self.outcome == "killed"


@mistake(
    "boss-by-name",
    "who the boss is",
    "The boss is taken to be the monster named Boss. It should be the M on the map, whatever its name.",
)
class BossByName(Game):
    def fight(self, monster: Monster, boss: bool) -> None:
        super().fight(monster, monster.name == "Boss")


@mistake("negative-hp", "last HP", "HP below 0 is printed. A dead hero should have 0.", common=True)
class NegativeHp(Game):
    def hp_after_death(self) -> int:
        return self.hero.hp


@mistake(
    "negative-hp-trap", "last HP", "HP below 0 is printed after a death by trap. A dead hero should have 0."
)
class NegativeHpTrap(Game):
    def hp_after_death(self) -> int:
        return self.hero.hp if self.dungeon.tiles[self.cell] == TRAP else 0


@mistake(
    "negative-hp-fight", "last HP", "HP below 0 is printed after a lost fight. A dead hero should have 0."
)
class NegativeHpFight(Game):
    def hp_after_death(self) -> int:
        return 0 if self.dungeon.tiles[self.cell] == TRAP else self.hero.hp


@mistake(
    "dead-hero-drawn", "dead hero", "'@' is drawn after death. A dead hero should not be drawn.", common=True
)
class DeadHeroDrawn(Game):
    def draws_hero(self) -> bool:
        return self.outcome == "killed" or super().draws_hero()


@mistake(
    "dead-hero-left-behind",
    "dead hero",
    "After death '@' stays on the cell that the hero came from. A dead hero should not be drawn.",
)
class DeadHeroLeftBehind(RemembersStep):
    def final_map(self) -> bytearray:
        tiles = super().final_map()
        if self.outcome == "killed":
            tiles[self.came_from] = HERO
        return tiles


@mistake(
    "killer-erased",
    "dead hero",
    "The trap or monster that kills the hero becomes floor. It should stay on the map.",
)
class KillerErased(Game):
    def die(self, killer: str) -> None:
        self.clear_cell()
        super().die(killer)


@mistake(
    "hero-hidden-on-trap",
    "hero on trap",
    "A living hero on a trap is not drawn. The '@' should cover the trap.",
)
class HeroHiddenOnTrap(Game):
    def draws_hero(self) -> bool:
        hidden = self.dungeon.tiles[self.cell] == TRAP and self.outcome != "killed"
        return not hidden and super().draws_hero()


@mistake("winner-not-drawn", "winner", "'@' is missing after the win. It should stand where the boss was.")
class WinnerNotDrawn(Game):
    def draws_hero(self) -> bool:
        return self.outcome != "won" and super().draws_hero()


@mistake(
    "winner-left-behind",
    "winner",
    "After the win '@' is on the cell that the hero came from. It should stand where the boss was.",
)
class WinnerLeftBehind(RemembersStep):
    def win(self, fight: Fight) -> None:
        super().win(fight)
        if fight.boss:
            self.cell = self.came_from


@mistake("start-stays-marked", "starting cell", "The starting cell keeps its '@'. It should be plain floor.")
class StartStaysMarked(Game):
    def final_map(self) -> bytearray:
        tiles = super().final_map()
        tiles[self.dungeon.start] = HERO
        return tiles


@mistake(
    "totals-printed",
    "ATT and DEF lines",
    "The number before the '+' of ATT and DEF includes the gear. It should be the base value alone.",
)
class TotalsPrinted(Game):
    def result(self) -> Result:
        result = super().result()
        result.hero.attack += result.hero.weapon
        result.hero.defence += result.hero.armour
        return result
