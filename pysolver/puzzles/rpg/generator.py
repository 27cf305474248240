"""Seeded inputs. Links store a recipe and not its text, so a recipe's text must never change.

Random commands on a random map die early and meet little. So the dungeon is made while it is played:
a cell is decided when the hero first heads for it, to suit the hero as they are then.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace

from pysolver.core.dice import Dice
from pysolver.core.errors import InputError
from pysolver.core.options import Seeded, option
from pysolver.puzzles.rpg.events import Revival
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.model import (
    BOSS,
    BOX,
    CODES,
    FLOOR,
    JUDGE_BONUS,
    JUDGE_COMMANDS,
    JUDGE_NAME,
    JUDGE_NUMBER,
    JUDGE_SIDE,
    MONSTER,
    STEPS,
    TRAP,
    WALL,
    Accessory,
    Dungeon,
    Gear,
    Item,
    Monster,
)
from pysolver.puzzles.rpg.walks import Step, shortest_walk
from pysolver.puzzles.rpg.writer import input_text

UNDECIDED = ord("?")
_LONGEST_SIDES = (3, 4, 5, 6, 6, 8, 8, 10, 12, 16, 30, JUDGE_SIDE)
_NAMES = ("Boss", "Bat", "Rat", "Imp", "Slime", "Ghoul", "Wisp", "Troll", "Basilisk", "Salamander", "W", "O")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_TRIES = 8
_LAST_LEVEL_AT_RISK = 6


@dataclass(frozen=True, kw_only=True)
class Recipe(Seeded):
    rows: int | None = option(None, "rows of the map; by default the seed decides", span=(1, JUDGE_SIDE))
    columns: int | None = option(
        None, "columns of the map; by default the seed decides", span=(1, JUDGE_SIDE)
    )
    commands: int | None = option(
        None, "number of commands; by default the seed decides", span=(1, JUDGE_COMMANDS)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rows == self.columns == 1:
            raise InputError("a 1 × 1 map has no room for both the hero and the boss")


def generate(recipe: Recipe) -> str:
    """A valid input within the judge's limits. The same recipe gives the same text everywhere."""
    return input_text(random_dungeon(recipe))


def random_dungeon(recipe: Recipe) -> Dungeon:
    dice = Dice(recipe.seed)
    longest = dice.pick(_LONGEST_SIDES)
    height, width = (side or dice.between(longest // 3, longest) for side in (recipe.rows, recipe.columns))
    if height == width == 1:
        height, width = (2, 1) if recipe.columns else (1, 2)
    length = recipe.commands or min(JUDGE_COMMANDS, dice.between(height * width // 2, 2 * height * width + 6))
    return Builder(dice, width, height).build(length, may_stop_early=recipe.commands is None)


class Builder:
    def __init__(self, dice: Dice, width: int, height: int) -> None:
        self.dice, self.undecided = dice, width * height - 1
        self.tiles = bytearray([UNDECIDED]) * (width * height)
        self.monsters: dict[int, Monster] = {}
        self.boxes: dict[int, Item] = {}
        self.names: set[str] = set()
        self.has_boss = False
        self.errand: list[Step] = []
        start = dice.between(0, width * height - 1)
        self.tiles[start] = FLOOR
        self.game = Game(Dungeon(width, height, self.tiles, start, "", self.monsters, self.boxes))
        # Each dungeon has its own taste in tiles and items, so that rare mixes pile up in some.
        weights = {FLOOR: (0, 2, 8), WALL: (0, 1, 2), TRAP: (0, 1, 3), BOX: (2, 4, 6), MONSTER: (1, 3, 5)}
        self.tile_bag = [tile for tile, choices in weights.items() for _ in range(dice.pick(choices))]
        self.codes = dice.shuffled(CODES)[: dice.pick((2, 3, 5, 7, 7))] + ["RE"] * dice.pick((0, 0, 1, 2))
        self.gear_share = dice.pick((0.1, 0.25, 0.6))
        self.most_exp = dice.pick((2, 6, 12, JUDGE_NUMBER))

    def build(self, length: int, may_stop_early: bool) -> Dungeon:
        dice, game = self.dice, self.game
        finale = dice.pick((length, length, dice.between(length // 2, length), length * 3 // 4, length + 1))
        commands: list[str] = []
        most = JUDGE_COMMANDS if may_stop_early else length
        while game.turn < (most if self.errand else length) and not game.is_over():
            if game.turn + 1 == finale and dice.chance(0.8):
                self.head_for(self.tiles.find(BOSS))
            commands.append(self.next_command(may_end=game.turn + 1 >= finale))
            entered = self.ahead(commands[-1])
            revived = isinstance(game.take_turn(commands[-1])[-1], Revival)
            if revived and entered in self.monsters and dice.chance(0.7):
                self.head_for(entered)
        if not (may_stop_early and dice.chance(0.5)):
            commands += [dice.pick("LRUD") for _ in range(length - game.turn)]
        return self.finished(commands)

    def finished(self, commands: list[str]) -> Dungeon:
        """Fills the cells that the hero never came near."""
        dice, game = self.dice, self.game
        for cell in dice.shuffled([cell for cell, tile in enumerate(self.tiles) if tile == UNDECIDED]):
            self.decide(cell, dice.pick(self.tile_bag) if self.has_boss else BOSS, self.any_monster)
        return replace(
            game.dungeon,
            tiles=bytes(self.tiles),
            commands="".join(commands),
            monsters=dict(dice.shuffled(list(self.monsters.items()))),
            boxes=dict(dice.shuffled(list(self.boxes.items()))),
        )

    def ahead(self, command: str) -> int | None:
        row, column = self.game.target(command)
        return None if self.game.obstacle(row, column) else row * self.game.dungeon.width + column

    def head_for(self, goal: int) -> None:
        """Plans the shortest known way to a cell, or with -1 to any undecided one."""
        dungeon = self.game.dungeon
        self.errand = shortest_walk(
            dungeon,
            self.game.cell,
            is_goal=lambda cell: cell == goal or (goal < 0 and self.tiles[cell] == UNDECIDED),
            is_open=lambda cell: self.tiles[cell] in (FLOOR, BOX, TRAP) or cell in self.game.cleared,
        )[::-1]

    def next_command(self, may_end: bool) -> str:
        for _ in range(_TRIES):
            command = self.errand.pop()[0] if self.errand else self.wander()
            cell = self.ahead(command)
            if cell is not None and self.tiles[cell] == UNDECIDED:
                self.decide(cell, self.next_tile(may_end), lambda boss: self.opponent(boss, may_end))
            if may_end or not self.ends_game(command):
                break
            self.errand.clear()
        return command

    def wander(self) -> str:
        return self.dice.pick([command for command in STEPS for _ in range(self.appeal(command))])

    def appeal(self, command: str) -> int:
        cell = self.ahead(command)
        if cell is None:
            return 6 if self.tiles[self.game.cell] == TRAP else 1
        if self.tiles[cell] == FLOOR or cell in self.game.cleared:
            return 2
        return 14 if self.tiles[cell] == UNDECIDED else 5

    def ends_game(self, command: str) -> bool:
        cell = self.ahead(command)
        cell = self.game.cell if cell is None else cell
        if self.tiles[cell] in (FLOOR, BOX) or cell in self.game.cleared:
            return False
        trial = copy(self.game)
        trial.hero, trial.cleared = copy(trial.hero), {}
        trial.take_turn(command)
        return trial.is_over()

    def next_tile(self, may_end: bool) -> int:
        worn = self.game.hero.accessories
        boss_chance = 0.8 if may_end else 0 if "RE" not in worn else 0.4 if "HU" in worn else 0.1
        if not self.has_boss and (self.undecided == 1 or self.dice.chance(boss_chance)):
            return BOSS
        return self.dice.pick(self.tile_bag)

    def decide(self, cell: int, tile: int, monster: Callable[[bool], Monster]) -> None:
        self.tiles[cell] = tile
        self.undecided -= 1
        self.has_boss |= tile == BOSS
        if tile == BOX:
            self.boxes[cell] = self.item()
        elif tile in (MONSTER, BOSS):
            self.monsters[cell] = monster(tile == BOSS)

    def item(self) -> Item:
        dice = self.dice
        if dice.chance(self.gear_share):
            return Gear("weapon" if dice.chance(0.5) else "armour", dice.between(1, JUDGE_BONUS))
        new = [code for code in self.codes if code not in self.game.hero.accessories]
        return Accessory(dice.pick(new if new and dice.chance(0.7) else self.codes))

    def any_monster(self, boss: bool) -> Monster:
        return self.monster(self.name(), JUDGE_NUMBER)

    def monster(self, name: str, most: int) -> Monster:
        between = self.dice.between
        return Monster(name, between(1, most), between(1, most), between(1, most), between(1, self.most_exp))

    def opponent(self, boss: bool, may_end: bool) -> Monster:
        """One that kills the hero, or one that does not, as far as a few tries can find it.

        The first tries also ask for a close fight: one that a rested hero would win, and not at a blow.
        """
        dice, hero = self.dice, self.game.hero
        if hero.level > _LAST_LEVEL_AT_RISK:
            return self.any_monster(boss)
        name, rested = self.name(), copy(self.game)
        rested.hero = replace(hero, hp=hero.max_hp)
        deadly = (may_end or "RE" in hero.accessories) and dice.chance(0.4)
        choosy = dice.pick((0, 2 * _TRIES, 2 * _TRIES) if boss or deadly else (0, 0, _TRIES))
        for attempt in range(choosy + _TRIES):
            monster = self.monster(name, JUDGE_NUMBER if deadly else dice.pick((4, 8, 12, JUDGE_NUMBER)))
            if self.game.duel(monster, boss).won != deadly:
                rematch = rested.duel(monster, boss)
                if attempt >= choosy or (rematch.won and rematch.taken.count):
                    break
        return monster

    def name(self) -> str:
        name = self.dice.pick(_NAMES)
        while name in self.names:
            name = (name if len(name) < JUDGE_NAME else name[:3]) + self.dice.pick(_LETTERS)
        self.names.add(name)
        return name
