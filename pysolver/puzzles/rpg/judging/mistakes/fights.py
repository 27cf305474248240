"""Mistakes about blows, CO and HU."""

from dataclasses import replace
from functools import cached_property

from pysolver.puzzles.rpg.events import Fight
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.mistakes.variant import EndlessError, mistake
from pysolver.puzzles.rpg.model import Monster

_NEVER = 10**30


@mistake(
    "monster-extra-blow",
    "order of blows",
    "The monster strikes first, or once more after it has fallen. The hero should start, and the loser stop.",
)
class MonsterExtraBlow(Game):
    def exchange(self, hero_needs: int, monster_needs: int) -> tuple[bool, int, int]:
        if hero_needs < monster_needs:
            return True, hero_needs, hero_needs
        return False, monster_needs - 1, monster_needs


@mistake(
    "tie-goes-to-monster",
    "order of blows",
    "The monster wins when both need as many blows. The hero strikes first, and so should win.",
)
class TieGoesToMonster(Game):
    def exchange(self, hero_needs: int, monster_needs: int) -> tuple[bool, int, int]:
        if hero_needs == monster_needs:
            return False, hero_needs - 1, monster_needs
        return super().exchange(hero_needs, monster_needs)


@mistake(
    "monster-survives-zero", "monster falls", "A monster at exactly 0 HP fights on. At 0 it should be beaten."
)
class MonsterSurvivesZero(Game):
    def duel(self, monster: Monster, boss: bool) -> Fight:
        return replace(super().duel(replace(monster, hp=monster.hp + 1), boss), monster=monster)


@mistake(
    "hero-survives-zero", "hero falls", "The hero fights on at exactly 0 HP. At 0 the hero should be dead."
)
class HeroSurvivesZero(Game):
    def duel(self, monster: Monster, boss: bool) -> Fight:
        self.hero.hp += 1
        fight = super().duel(monster, boss)
        self.hero.hp -= 1
        return fight


class ChecksHpAfterWin(Game):
    """`hero-survives-zero` in a program that tells life from death by HP again after the fight."""

    def win(self, fight: Fight) -> None:
        super().win(fight)
        if self.hero.hp <= 0 and not fight.boss:
            self.fall(fight.monster.name)

    def draws_hero(self) -> bool:
        return (self.hero.hp > 0 or self.outcome == "killed") and super().draws_hero()


class _AllowsHarmlessBlows(Game):
    def blows_to_fell(self, hp: int, first: int, later: int) -> int:
        return super().blows_to_fell(hp, first, later) if later or first >= hp else _NEVER


@mistake("no-minimum-damage", "damage", "A blow can do 0 damage. Each should do at least 1.")
class NoMinimumDamage(_AllowsHarmlessBlows):
    def damage(self, attack: int, defence: int) -> int:
        return max(0, attack - defence)

    def duel(self, monster: Monster, boss: bool) -> Fight:
        fight = super().duel(monster, boss)
        if fight.taken.count >= _NEVER - 1:
            raise EndlessError
        return fight


@mistake("monster-no-minimum", "damage", "A monster's blow can do 0 damage. It should do at least 1.")
class MonsterNoMinimum(_AllowsHarmlessBlows):
    def monster_blows(self, defence: int, monster: Monster, boss: bool) -> tuple[int, int]:
        return super().monster_blows(defence, monster, boss) if monster.attack > defence else (0, 0)


@mistake("weapon-ignored", "attack", "The weapon is left out of fights. Attack should be base + weapon.")
class WeaponIgnored(Game):
    def attack(self) -> int:
        return self.hero.attack


@mistake("armour-ignored", "defence", "The armour is left out of fights. Defence should be base + armour.")
class ArmourIgnored(Game):
    def defence(self) -> int:
        return self.hero.defence


@mistake(
    "co-skips-boss",
    "CO works",
    "CO does nothing against the boss. It should work in every fight.",
    common=True,
)
class CoSkipsBoss(Game):
    def first_blow_factor(self, boss: bool) -> int:
        return 1 if boss else super().first_blow_factor(boss)


@mistake("co-only-once", "CO works", "CO works in one fight only. It should work in every fight.")
class CoOnlyOnce(Game):
    used = False

    def first_blow_factor(self, boss: bool) -> int:
        return 1 if self.used else super().first_blow_factor(boss)

    def fight(self, monster: Monster, boss: bool) -> None:
        worn = "CO" in self.hero.accessories
        super().fight(monster, boss)
        self.used |= worn


@mistake(
    "co-not-in-rematch", "CO works", "CO does nothing in a rematch after RE. It should work in every fight."
)
class CoNotInRematch(Game):
    @cached_property
    def lost_at(self) -> set[int]:
        return set()

    def first_blow_factor(self, boss: bool) -> int:
        return 1 if self.cell in self.lost_at else super().first_blow_factor(boss)

    def lose(self, fight: Fight) -> None:
        self.lost_at.add(self.cell)
        super().lose(fight)


@mistake(
    "co-all-fight",
    "CO's blow",
    "CO strengthens every blow. It should strengthen only the first of each fight.",
    common=True,
)
class CoAllFight(Game):
    def hero_blows(self, attack: int, factor: int, monster: Monster) -> tuple[int, int]:
        first, _ = super().hero_blows(attack, factor, monster)
        return first, first


@mistake(
    "co-omits-weapon",
    "CO's blow",
    "CO multiplies only the base attack. It should multiply base + weapon.",
    common=True,
)
class CoOmitsWeapon(Game):
    def hero_blows(self, attack: int, factor: int, monster: Monster) -> tuple[int, int]:
        boosted = attack + (factor - 1) * self.hero.attack
        return self.damage(boosted, monster.defence), self.damage(attack, monster.defence)


@mistake(
    "co-doubles-damage",
    "CO's blow",
    "CO multiplies the damage. It should multiply the attack, before the defence is taken off.",
    common=True,
)
class CoDoublesDamage(Game):
    def hero_blows(self, attack: int, factor: int, monster: Monster) -> tuple[int, int]:
        blow = self.damage(attack, monster.defence)
        return factor * blow, blow


@mistake(
    "co-dx-triple",
    "CO with DX",
    "CO with DX only doubles the first blow. Together they should triple it.",
    common=True,
)
class CoDxTriple(Game):
    def first_blow_factor(self, boss: bool) -> int:
        return min(2, super().first_blow_factor(boss))


@mistake("dx-triples-alone", "CO with DX", "DX triples the first blow without CO. That should need both.")
class DxTriplesAlone(Game):
    def first_blow_factor(self, boss: bool) -> int:
        worn = self.hero.accessories
        return 3 if "DX" in worn and "CO" not in worn else super().first_blow_factor(boss)


@mistake(
    "hu-heal-timing",
    "HU's healing",
    "HU heals only at the boss's first blow, so never on a one-blow kill. It should heal before any blow.",
    common=True,
)
class HuHealTiming(Game):
    def heal_for_hunt(self) -> None:
        if self.duel(self.dungeon.monsters[self.cell], boss=True).taken.count:
            super().heal_for_hunt()


@mistake("hu-no-heal", "HU's healing", "HU does not refill HP. It should, before the fight with the boss.")
class HuNoHeal(Game):
    def heal_for_hunt(self) -> None:
        pass


@mistake("hu-blocks-to-zero", "HU's block", "The blow that HU blocks does 1. It should do 0.", common=True)
class HuBlocksToZero(Game):
    def monster_blows(self, defence: int, monster: Monster, boss: bool) -> tuple[int, int]:
        first, later = super().monster_blows(defence, monster, boss)
        return 1 if self.hunts(boss) else first, later


@mistake("hu-no-block", "HU's block", "HU does not block the boss's first blow. That blow should do 0.")
class HuNoBlock(Game):
    def monster_blows(self, defence: int, monster: Monster, boss: bool) -> tuple[int, int]:
        _, later = super().monster_blows(defence, monster, boss)
        return later, later


@mistake(
    "hu-any-monster", "HU works", "HU works against every monster. It should work only against the boss."
)
class HuAnyMonster(Game):
    def hunts(self, boss: bool) -> bool:
        return super().hunts(boss=True)


@mistake(
    "hu-not-in-rematch", "HU works", "HU does nothing in a rematch with the boss. It should work every time."
)
class HuNotInRematch(Game):
    lost_to_boss = False

    def hunts(self, boss: bool) -> bool:
        return not self.lost_to_boss and super().hunts(boss)

    def lose(self, fight: Fight) -> None:
        self.lost_to_boss |= fight.boss
        super().lose(fight)
