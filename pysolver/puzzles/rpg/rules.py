"""The rules that are sums. Each is a method, so that a mistaken variant can replace it alone."""

from pysolver.puzzles.rpg.events import Blows, Fight, Refusal
from pysolver.puzzles.rpg.model import Code, Gear, Hero, Monster

SLOTS = 4


class Rules:
    """Questions about `hero`; none of them changes anything."""

    hero: Hero

    # Growth

    def max_hp(self, level: int) -> int:
        return 15 + 5 * level

    def base_attack(self, level: int) -> int:
        return 2 * level

    def base_defence(self, level: int) -> int:
        return 2 * level

    def exp_needed(self, level: int) -> int:
        return 5 * level

    def exp_gained(self, worth: int, boss: bool) -> int:
        return worth * 6 // 5 if "EX" in self.hero.accessories else worth

    def earned_level(self) -> bool:
        return self.hero.exp >= self.hero.exp_needed

    def exp_after_level(self) -> int:
        return 0

    # Health

    def is_dead(self) -> bool:
        return self.hero.hp <= 0

    def trap_damage(self) -> int:
        return 1 if "DX" in self.hero.accessories else 5

    def regenerated_hp(self) -> int:
        return min(self.hero.max_hp, self.hero.hp + 3)

    # Items

    def bonus_after(self, old: int, found: Gear) -> int:
        return found.bonus

    def refusal(self, code: Code) -> Refusal | None:
        if self.is_duplicate(code):
            return "duplicate"
        return None if self.has_free_slot() else "full"

    def is_duplicate(self, code: Code) -> bool:
        return code in self.hero.accessories

    def has_free_slot(self) -> bool:
        return self.slots_used() < SLOTS

    def slots_used(self) -> int:
        return len(self.hero.accessories)

    # Fights

    def attack(self) -> int:
        return self.hero.attack + self.hero.weapon

    def defence(self) -> int:
        return self.hero.defence + self.hero.armour

    def damage(self, attack: int, defence: int) -> int:
        return attack - defence if attack > defence else 1

    def first_blow_factor(self, boss: bool) -> int:
        worn = self.hero.accessories
        if "CO" not in worn:
            return 1
        return 3 if "DX" in worn else 2

    def hunts(self, boss: bool) -> bool:
        """Whether HU works in this fight."""
        return boss and "HU" in self.hero.accessories

    def hero_blows(self, attack: int, factor: int, monster: Monster) -> tuple[int, int]:
        """The damage of the first blow, and of each later one."""
        return self.damage(factor * attack, monster.defence), self.damage(attack, monster.defence)

    def monster_blows(self, defence: int, monster: Monster, boss: bool) -> tuple[int, int]:
        blow = self.damage(monster.attack, defence)
        return 0 if self.hunts(boss) else blow, blow

    def blows_to_fell(self, hp: int, first: int, later: int) -> int:
        """By division, because HP may be 10^9."""
        return 1 if first >= hp else 1 - (first - hp) // later

    def exchange(self, hero_needs: int, monster_needs: int) -> tuple[bool, int, int]:
        """Whether the hero wins, and how many blows each strikes: the hero first, and the loser no more."""
        if hero_needs <= monster_needs:
            return True, hero_needs, hero_needs - 1
        return False, monster_needs, monster_needs

    def duel(self, monster: Monster, boss: bool) -> Fight:
        hp, attack, defence = self.hero.hp, self.attack(), self.defence()
        factor = self.first_blow_factor(boss)
        first, later = self.hero_blows(attack, factor, monster)
        its_first, its_later = self.monster_blows(defence, monster, boss)
        won, count, its_count = self.exchange(
            self.blows_to_fell(monster.hp, first, later), self.blows_to_fell(hp, its_first, its_later)
        )
        dealt, taken = Blows(first, later, count), Blows(its_first, its_later, its_count)
        return Fight(monster, boss, attack, defence, factor, dealt, taken, won, max(0, hp - taken.total))
