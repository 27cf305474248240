"""The three acts. A walker acts only on what it finds on its own field or the next one."""

from collections.abc import Iterator, Mapping

from pysolver.core.grid import walk
from pysolver.puzzles.mikolaj.model import SNOW, WALKERS, Action, Event, Scene, Walker

_SPELLS: dict[Walker, Action] = {"devil": "sack", "angel": "free"}


def whole_walk(scene: Scene) -> str:
    """From the bottom left along each row by turns. No field is entered twice, so no walk is shorter."""
    return "N".join(scene.heading(row * scene.width) * (scene.width - 1) for row in range(scene.height)[::-1])


def events(scene: Scene, presents: Mapping[int, int]) -> Iterator[Event]:
    for walker in WALKERS:
        yield from _act(walker, scene, presents)


def _act(walker: Walker, scene: Scene, presents: Mapping[int, int]) -> Iterator[Event]:
    moves, offsets, spell = whole_walk(scene), scene.offsets(), _SPELLS.get(walker)
    side_at = {offset: side for side, offset in offsets.items()}
    x, y = start = 1, scene.height
    field = (y - 1) * scene.width
    yield Event(walker, "appear", x, y, moves[0])
    for move, place in zip(moves, walk(start, moves), strict=True):
        field += offsets[move]
        meets_child = scene.fields[field] != SNOW
        if meets_child and spell:
            yield Event(walker, spell, x, y, move)
        x, y = place
        yield Event(walker, "move", x, y, move)
        # The present's field is beside the child's, so Mikołaj can only reach it from there.
        if meets_child and not spell:
            yield Event(walker, "present", x, y, side_at[presents[field] - field])
    yield Event(walker, "vanish" if spell else "stop", x, y, moves[-1])
