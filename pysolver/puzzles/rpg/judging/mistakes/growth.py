"""Mistakes about what a win brings: EXP, levels, EX and HR."""

from pysolver.puzzles.rpg.events import Fight
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes.variant import mistake
from pysolver.puzzles.rpg.model import BOSS


class HealsFirst(Game):
    """No mistake: HR before the EXP gives the same result. But it changes how some mistakes show."""

    def reward(self, fight: Fight) -> None:
        if "HR" in self.hero.accessories:
            self.regenerate(fight)
        self.gain_exp(fight)


@mistake("hr-cap", "HR's amount", "HR heals past max HP. It should stop at the maximum.", common=True)
class HrCap(Game):
    def regenerated_hp(self) -> int:
        return self.hero.hp + 3


@mistake("hr-ignored", "HR works", "HR never heals. It should give 3 HP after each won fight.")
class HrIgnored(Game):
    def regenerate(self, fight: Fight) -> None:
        pass


@mistake("hr-skips-boss", "HR works", "HR does not heal after the boss. It should, before the game ends.")
class HrSkipsBoss(Game):
    def regenerate(self, fight: Fight) -> None:
        if not fight.boss:
            super().regenerate(fight)


@mistake(
    "boss-no-reward",
    "boss's EXP",
    "The boss gives no EXP or level. It should give both, before the game ends.",
    common=True,
)
class BossNoReward(Game):
    def gain_exp(self, fight: Fight) -> None:
        if not fight.boss:
            super().gain_exp(fight)


@mistake("boss-no-level", "boss's EXP", "The boss's EXP gives no level. It should, before the game ends.")
class BossNoLevel(Game):
    def earned_level(self) -> bool:
        return self.dungeon.tiles[self.cell] != BOSS and super().earned_level()


@mistake(
    "exp-carries-over", "spare EXP", "EXP beyond the threshold is kept. A new level should set EXP to 0."
)
class ExpCarriesOver(Game):
    def exp_after_level(self) -> int:
        return self.hero.exp - self.hero.exp_needed


@mistake(
    "several-levels",
    "spare EXP",
    "Spare EXP is kept and can give several levels at once. A win should give one at most, and reset EXP.",
)
class SeveralLevels(Game):
    def exp_after_level(self) -> int:
        return self.hero.exp - self.hero.exp_needed

    def level_up(self) -> None:
        while self.earned_level():
            super().level_up()


@mistake("exp-not-reset", "spare EXP", "EXP is left as it was after a new level. It should restart at 0.")
class ExpNotReset(Game):
    def exp_after_level(self) -> int:
        return self.hero.exp


@mistake(
    "level-needs-more",
    "threshold",
    "EXP exactly at the threshold gives no level. Reaching it should be enough.",
)
class LevelNeedsMore(Game):
    def earned_level(self) -> bool:
        return self.hero.exp != self.hero.exp_needed and super().earned_level()


@mistake("threshold-fixed", "threshold", "Every level needs 5 EXP. Level L should need 5 × L.")
class ThresholdFixed(Game):
    def exp_needed(self, level: int) -> int:
        return 5


@mistake("level-no-refill", "level's HP", "A new level leaves HP as it was. It should refill HP.")
class LevelNoRefill(Game):
    def refill_for_level(self) -> None:
        pass


@mistake(
    "level-old-max", "level's HP", "A new level refills HP to the old maximum. The maximum should grow first."
)
class LevelOldMax(Game):
    def refill_for_level(self) -> None:
        self.hero.hp = self.max_hp(self.hero.level - 1)


@mistake("ex-ignored", "EX", "EX has no effect. It should give 1.2 times the EXP, rounded down.")
class ExIgnored(Game):
    def exp_gained(self, worth: int, boss: bool) -> int:
        return worth


@mistake("ex-skips-boss", "EX", "EX does not raise the boss's EXP. It should work on every win.")
class ExSkipsBoss(Game):
    def exp_gained(self, worth: int, boss: bool) -> int:
        return worth if boss else super().exp_gained(worth, boss)


@mistake(
    "ex-rounds-nearest", "EX", "EX's 1.2 times is rounded to the nearest number. It should be rounded down."
)
class ExRoundsNearest(Game):
    def exp_gained(self, worth: int, boss: bool) -> int:
        return (worth * 6 + 2) // 5 if "EX" in self.hero.accessories else worth


@mistake("ex-rounds-up", "EX", "EX's 1.2 times is rounded up. It should be rounded down.")
class ExRoundsUp(Game):
    def exp_gained(self, worth: int, boss: bool) -> int:
        return (worth * 6 + 4) // 5 if "EX" in self.hero.accessories else worth


@mistake(
    "ex-on-total", "EX", "EX multiplies all the hero's EXP. It should multiply only what this win gives."
)
class ExOnTotal(Game):
    def exp_gained(self, worth: int, boss: bool) -> int:
        return super().exp_gained(self.hero.exp + worth, boss) - self.hero.exp
