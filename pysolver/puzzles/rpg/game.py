"""The order in which things happen. Each step is a method that a mistaken variant can replace alone."""

from collections.abc import Iterator
from copy import copy

from pysolver.puzzles.rpg.events import (
    BoxRefused,
    BoxReplaced,
    BoxTaken,
    Bump,
    End,
    Event,
    Experience,
    Fight,
    Heal,
    LevelUp,
    Move,
    Obstacle,
    Revival,
    Trap,
    Turn,
)
from pysolver.puzzles.rpg.model import (
    BOSS,
    BOX,
    FLOOR,
    HERO,
    STEPS,
    TRAP,
    TRAP_NAME,
    WALL,
    Accessory,
    Dungeon,
    Ending,
    Gear,
    Hero,
    Monster,
    Result,
)
from pysolver.puzzles.rpg.rules import Rules


class Game(Rules):
    """A game in progress. The dungeon never changes: `cleared` says which cells became floor, and when."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.hero = Hero(0, 0, 0, 0, 0, 0, 0, 0, 0, ())
        self.reach_level(1)
        self.hero.hp = self.hero.max_hp
        self.cell = dungeon.start
        self.cleared: dict[int, int] = {}
        self.turn = 0
        self.outcome: Ending = "unfinished"
        self.killer: str | None = None
        self.events: list[Event] = []

    # Turns

    def play(self) -> Iterator[list[Event]]:
        """Carries out the remaining commands, and yields each one's events."""
        commands = self.dungeon.commands
        while self.turn < len(commands) and not self.is_over():
            events = self.take_turn(commands[self.turn])
            if self.turn == len(commands) or self.is_over():
                events.append(End(self.outcome, self.killer))
            yield events

    def turns(self) -> Iterator[Turn]:
        for events in self.play():
            command, (row, column) = self.dungeon.commands[self.turn - 1], self.dungeon.place(self.cell)
            yield Turn(self.turn, command, tuple(events), row, column, copy(self.hero))

    def finish(self) -> Result:
        """Has its own loop, as the judge replays many games and needs none of `play`'s events."""
        for command in self.dungeon.commands[self.turn :]:
            if self.is_over():
                break
            self.take_turn(command)
        return self.result()

    def is_over(self) -> bool:
        return self.outcome != "unfinished"

    def take_turn(self, command: str) -> list[Event]:
        self.turn += 1
        self.events = []
        row, column = self.target(command)
        if obstacle := self.obstacle(row, column):
            self.bump(obstacle)
        else:
            self.move(row, column)
        return self.events

    # Walking. Rows and columns count from 0 here.

    def target(self, command: str) -> tuple[int, int]:
        down, right = STEPS[command]
        row, column = divmod(self.cell, self.dungeon.width)
        return row + down, column + right

    def obstacle(self, row: int, column: int) -> Obstacle | None:
        dungeon = self.dungeon
        if not (0 <= row < dungeon.height and 0 <= column < dungeon.width):
            return "edge"
        return "wall" if dungeon.tiles[row * dungeon.width + column] == WALL else None

    def bump(self, obstacle: Obstacle) -> None:
        self.events.append(Bump(obstacle))
        self.stay(obstacle)

    def stay(self, obstacle: Obstacle) -> None:
        """The cell takes effect after a blocked move too, so a trap hurts again."""
        self.meet_cell()

    def move(self, row: int, column: int) -> None:
        self.cell = row * self.dungeon.width + column
        self.events.append(Move(row + 1, column + 1))
        self.meet_cell()

    def meet_cell(self) -> None:
        tile = self.dungeon.tiles[self.cell]
        if tile == FLOOR or self.cell in self.cleared:
            return
        if tile == TRAP:
            self.spring_trap()
        elif tile == BOX:
            self.open_box()
        else:
            self.fight(self.dungeon.monsters[self.cell], tile == BOSS)

    def clear_cell(self) -> None:
        self.cleared[self.cell] = self.turn

    def spring_trap(self) -> None:
        damage = self.trap_damage()
        self.hero.hp -= damage
        self.events.append(Trap(damage, max(0, self.hero.hp)))
        if self.is_dead():
            self.fall(TRAP_NAME)

    # Boxes

    def open_box(self) -> None:
        item = self.dungeon.boxes[self.cell]
        if isinstance(item, Gear):
            self.equip(item)
        else:
            self.try_on(item)
        self.clear_cell()

    def equip(self, gear: Gear) -> None:
        hero = self.hero
        if gear.kind == "weapon":
            old, hero.weapon = hero.weapon, self.bonus_after(hero.weapon, gear)
        else:
            old, hero.armour = hero.armour, self.bonus_after(hero.armour, gear)
        self.events.append(BoxReplaced(gear, old) if old else BoxTaken(gear))

    def try_on(self, accessory: Accessory) -> None:
        if reason := self.refusal(accessory.code):
            self.events.append(BoxRefused(accessory, reason))
        else:
            self.hero.accessories += (accessory.code,)
            self.events.append(BoxTaken(accessory))

    # Fights

    def fight(self, monster: Monster, boss: bool) -> None:
        if self.hunts(boss):
            self.heal_for_hunt()
        fight = self.duel(monster, boss)
        self.hero.hp -= fight.taken.total
        self.events.append(fight)
        if fight.won:
            self.win(fight)
        else:
            self.lose(fight)

    def heal_for_hunt(self) -> None:
        hero = self.hero
        self.events.append(Heal("HU", hero.max_hp - hero.hp, hero.max_hp))
        hero.hp = hero.max_hp

    def win(self, fight: Fight) -> None:
        self.clear_cell()
        self.reward(fight)
        if fight.boss:
            self.outcome = "won"

    def reward(self, fight: Fight) -> None:
        self.gain_exp(fight)
        if "HR" in self.hero.accessories:
            self.regenerate(fight)

    def lose(self, fight: Fight) -> None:
        self.fall(fight.monster.name)

    def gain_exp(self, fight: Fight) -> None:
        gained = self.exp_gained(fight.monster.exp, fight.boss)
        self.hero.exp += gained
        self.events.append(Experience(fight.monster.exp, gained, self.hero.exp))
        if self.earned_level():
            self.level_up()

    def level_up(self) -> None:
        hero = self.hero
        hero.exp = self.exp_after_level()
        self.reach_level(hero.level + 1)
        self.refill_for_level()
        self.events.append(LevelUp(hero.level, hero.hp))

    def reach_level(self, level: int) -> None:
        hero = self.hero
        hero.level, hero.max_hp, hero.exp_needed = level, self.max_hp(level), self.exp_needed(level)
        hero.attack, hero.defence = self.base_attack(level), self.base_defence(level)

    def refill_for_level(self) -> None:
        self.hero.hp = self.hero.max_hp

    def regenerate(self, fight: Fight) -> None:
        hp = self.regenerated_hp()
        self.events.append(Heal("HR", hp - self.hero.hp, hp))
        self.hero.hp = hp

    # Death

    def fall(self, killer: str) -> None:
        if "RE" in self.hero.accessories:
            self.revive(killer)
        else:
            self.die(killer)

    def die(self, killer: str) -> None:
        self.hero.hp = self.hp_after_death()
        self.outcome, self.killer = "killed", killer

    def hp_after_death(self) -> int:
        return 0

    def revive(self, killer: str) -> None:
        self.spend_re()
        self.hero.hp = self.hp_after_revival()
        self.cell = self.revival_cell(killer)
        self.events.append(Revival(*self.dungeon.place(self.cell), self.hero.hp))

    def spend_re(self) -> None:
        worn = list(self.hero.accessories)
        worn.remove("RE")
        self.hero.accessories = tuple(worn)

    def hp_after_revival(self) -> int:
        return self.hero.max_hp

    def revival_cell(self, killer: str) -> int:
        return self.dungeon.start

    # The final state

    def result(self) -> Result:
        rows = self.dungeon.rows(self.final_map())
        return Result(rows, self.passed_turns(), copy(self.hero), self.outcome, self.killer)

    def final_map(self) -> bytearray:
        tiles = bytearray(self.dungeon.tiles)
        for cell in self.cleared:
            tiles[cell] = FLOOR
        if self.draws_hero():
            tiles[self.cell] = HERO
        return tiles

    def draws_hero(self) -> bool:
        return self.outcome != "killed"

    def passed_turns(self) -> int:
        return self.turn
