"""Finds each child a field of its own for a present: a largest matching of children to free fields."""

from collections.abc import Sequence
from dataclasses import dataclass

from pysolver.core.text import counted
from pysolver.puzzles.mikolaj.model import SNOW, Scene

# Behind Mikołaj comes first, then the row he has walked, so that he seldom has to pass a present.
_FAVOURITE_SIDES = {"E": "WSEN", "W": "ESWN"}
_NAMED_CHILDREN = 20


@dataclass(frozen=True)
class Sharing:
    presents: dict[int, int]
    """The present's field for as many children as can have one."""

    crowded: Sequence[int]
    """The children that some largest matching leaves out. They outnumber the free fields beside them."""


def share(scene: Scene) -> Sharing:
    offsets = scene.offsets()
    sides = {heading: [offsets[side] for side in order] for heading, order in _FAVOURITE_SIDES.items()}
    room = {
        child: [child + side for side in sides[scene.heading(child)] if scene.fields[child + side] == SNOW]
        for child in scene.children()
    }
    presents: dict[int, int] = {}
    owners: dict[int, int] = {}
    while True:
        served = len(presents)
        asked = _make_room(room, presents, owners)
        if len(presents) == served:
            return Sharing(presents, sorted(asked))


def _make_room(room: dict[int, list[int]], presents: dict[int, int], owners: dict[int, int]) -> list[int]:
    """One round: each child without a present asks its rivals to move theirs, and they ask their own.

    All the searches run breadth first in one queue and no child is asked twice, so a round takes
    linear time and serves many children. A round that serves nobody proves the matching largest
    (Berge's theorem). Returns the children that took part.
    """
    queue = [child for child in room if child not in presents]
    seeker_of = {child: child for child in queue}
    wanted_by: dict[int, int] = {}
    for child in queue:
        seeker = seeker_of[child]
        if seeker in presents:
            continue
        for field in room[child]:
            if field in wanted_by:
                continue
            wanted_by[field] = child
            if field not in owners:
                _pass_along(field, wanted_by, presents, owners)
                break
            seeker_of[owners[field]] = seeker
            queue.append(owners[field])
    return queue


def _pass_along(
    free: int, wanted_by: dict[int, int], presents: dict[int, int], owners: dict[int, int]
) -> None:
    """Each child takes the field that it asked for and gives up its own, back to the one that had none."""
    field: int | None = free
    while field is not None:
        child = owners[field] = wanted_by[field]
        presents[child], field = field, presents.get(child)


def complaint(scene: Scene, sharing: Sharing) -> str:
    """Names the children who lack room, and says by how much."""
    crowded = sharing.crowded
    named = [scene.who(child) for child in crowded[:_NAMED_CHILDREN]]
    if len(crowded) == 1:
        return f"there is no room for a present beside the {named[0]}; free a field on one side"
    if len(crowded) > len(named):
        named.append(f"{len(crowded) - len(named):,} more")
    fields = sum(child in sharing.presents for child in crowded)
    room = f"only {counted(fields, 'free field')}" if fields else "no free field"
    return (
        f"there is no room for every present: {len(crowded):,} children have {room} beside them"
        f" ({', '.join(named[:-1])} and {named[-1]}); move or remove some"
    )
