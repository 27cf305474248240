"""The same story on a smaller stage.

What a game comes to depends on what the hero meets and in which order, far more than on where. So
a game is cut down to its encounters, and a new map is laid around them as the hero walks.
"""

from collections.abc import Callable, Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from pysolver.puzzles.rpg.events import Bump, End, Move, Obstacle
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.dungeon_parts import Thing, assemble, things_in
from pysolver.puzzles.rpg.model import BOSS, FLOOR, JUDGE_SIDE, WALL, Dungeon, Item, Monster
from pysolver.puzzles.rpg.walks import Step, neighbours, shortest_walk


class Encounter(NamedTuple):
    """`origin` is the thing's cell in the old map. `obstacle` is set for a blocked move on a trap."""

    origin: int
    thing: Thing
    obstacle: Obstacle | None


def encounters(dungeon: Dungeon) -> list[Encounter]:
    game, things, story, cell = Game(dungeon), things_in(dungeon), [], dungeon.start
    for step, *effects in game.play():
        if isinstance(step, Move):
            cell = dungeon.cell(step.row, step.column)
        if effects and not isinstance(effects[0], End):
            story.append(Encounter(cell, things[cell], step.obstacle if isinstance(step, Bump) else None))
        cell = game.cell
    return story


def restaged(dungeon: Dungeon, story: Sequence[Encounter]) -> Iterator[Dungeon]:
    """The story on the smallest map that it is found to fit, if there is one smaller than the old."""
    boss = next(thing for thing in things_in(dungeon).values() if thing.tile == BOSS)
    needed = 1 + len({e.origin for e in story if e.thing.tile != BOSS}) + 1
    for height, width in _shapes(needed, len(dungeon.tiles)):
        for start in dict.fromkeys((0, width // 2)):
            if staged := _Stage(height, width, start).perform(story, boss):
                yield staged
                return


def _shapes(needed: int, most: int) -> list[tuple[int, int]]:
    sizes = (needed, needed + 1, needed + 2, needed * 3 // 2, needed * 2)
    shapes = {(height, -(-size // height)) for size in sizes for height in (1, 2, 3, isqrt(size))}
    fitting = (shape for shape in shapes if shape[0] * shape[1] <= most and max(shape) <= JUDGE_SIDE)
    return sorted(fitting, key=lambda shape: (shape[0] * shape[1], shape))


class _Stage:
    def __init__(self, height: int, width: int, start: int) -> None:
        self.tiles = bytearray([FLOOR]) * (height * width)
        self.things: dict[int, Thing] = {}
        self.monsters: dict[int, Monster] = {}
        self.boxes: dict[int, Item] = {}
        self.game = Game(Dungeon(width, height, self.tiles, start, "", self.monsters, self.boxes))
        self.used, self.commands = {start}, ""
        self.placed: dict[int, int] = {}

    def perform(self, story: Sequence[Encounter], boss: Thing) -> Dungeon | None:
        for encounter in story:
            if not self.game.is_over() and not self.meet(encounter):
                return None
        if BOSS not in self.tiles:
            spare = [cell for cell in range(len(self.tiles)) if cell not in self.used]
            if not spare:
                return None
            self.put(spare[-1], boss)
        old = self.game.dungeon
        return assemble(old.height, old.width, old.start, self.things, self.commands or "U")

    def meet(self, encounter: Encounter) -> bool:
        cell = self.placed.get(encounter.origin)
        if cell is None:
            if not (found := self.route(lambda there: there not in self.used)):
                return False
            self.placed[encounter.origin] = found[-1][1]
            self.put(found[-1][1], encounter.thing)
        elif cell in self.game.cleared:
            return True
        elif cell == self.game.cell and (blocked := self.blocked_move(encounter.obstacle)):
            found = [(blocked, cell)]
        elif not (found := self.route(lambda there: there == cell)):
            return False
        for command, there in found:
            self.used.add(there)
            self.commands += command
            self.game.take_turn(command)
        return True

    def put(self, cell: int, thing: Thing) -> None:
        self.used.add(cell)
        self.things[cell], self.tiles[cell] = thing, thing.tile
        if isinstance(thing.content, Monster):
            self.monsters[cell] = thing.content
        elif thing.content:
            self.boxes[cell] = thing.content

    def blocked_move(self, obstacle: Obstacle | None) -> str | None:
        for command, there in neighbours(self.game.dungeon, self.game.cell) if obstacle else ():
            if obstacle == "edge" and there is None:
                return command
            if obstacle == "wall" and there is not None:
                if there not in self.used:
                    self.put(there, Thing(WALL))
                if self.tiles[there] == WALL:
                    return command
        return None

    def route(self, is_goal: Callable[[int], bool]) -> list[Step]:
        """A walk that meets nothing on its way."""
        game = self.game
        return shortest_walk(
            game.dungeon, game.cell, is_goal, lambda cell: self.tiles[cell] == FLOOR or cell in game.cleared
        )
