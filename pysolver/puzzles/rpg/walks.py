"""Ways across a dungeon, for the code that makes inputs. Generated texts depend on their tie-breaks."""

from collections import deque
from collections.abc import Callable, Iterator

from pysolver.puzzles.rpg.model import STEPS, Dungeon

Step = tuple[str, int]
"""A command and the cell that it leads to."""


def neighbours(dungeon: Dungeon, cell: int) -> Iterator[tuple[str, int | None]]:
    """None is past the edge."""
    for command in "RDLU":
        down, right = STEPS[command]
        row, column = cell // dungeon.width + down, cell % dungeon.width + right
        inside = 0 <= row < dungeon.height and 0 <= column < dungeon.width
        yield command, row * dungeon.width + column if inside else None


def shortest_walk(
    dungeon: Dungeon, start: int, is_goal: Callable[[int], bool], is_open: Callable[[int], bool]
) -> list[Step]:
    """One step or more, over open cells to a goal. Empty if there is no such walk."""
    queue, came_by = deque([start]), {start: ("", start)}
    while queue:
        cell = queue.popleft()
        for command, there in neighbours(dungeon, cell):
            if there is not None and is_goal(there):
                walk = [(command, there)]
                while cell != start:
                    command, before = came_by[cell]
                    walk.append((command, cell))
                    cell = before
                return walk[::-1]
            if there is not None and there not in came_by and is_open(there):
                came_by[there] = command, cell
                queue.append(there)
    return []
