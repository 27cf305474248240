"""What the page asks about a scene. Fields travel as indexes, row by row."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, get_args

from pysolver.core.options import Options
from pysolver.core.progress import Progress, unwatched
from pysolver.puzzles.mikolaj import editing
from pysolver.puzzles.mikolaj.model import ENDING_SECONDS, KINDS, WALKERS, Action, Kind, Walker
from pysolver.puzzles.mikolaj.report import MikolajReport
from pysolver.puzzles.protocol import Int32s

_ACTIONS: tuple[Action, ...] = get_args(Action)
Facing = Literal["N", "E", "S", "W"]
_FACINGS: tuple[Facing, ...] = get_args(Facing)


class Names(TypedDict):
    walkers: Sequence[Walker]
    actions: Sequence[Action]
    facings: Sequence[Facing]
    kinds: Mapping[str, Kind]


class Summary(TypedDict):
    """The events come as columns; a walker, an action or a facing is its index in `names`."""

    width: int
    height: int
    fields: str
    endingSeconds: int
    names: Names
    walkers: bytes
    actions: bytes
    facings: bytes
    places: Int32s


class MikolajPage(MikolajReport):
    def __init__(
        self, source: str | bytes, options: Options | None = None, progress: Progress = unwatched
    ) -> None:
        super().__init__(source)

    def summary(self) -> Summary:
        scene, events = self._scene, list(self.events())
        return {
            "width": scene.width,
            "height": scene.height,
            "fields": scene.fields,
            "endingSeconds": ENDING_SECONDS,
            "names": {"walkers": WALKERS, "actions": _ACTIONS, "facings": _FACINGS, "kinds": KINDS},
            "walkers": bytes(WALKERS.index(event.walker) for event in events),
            "actions": bytes(_ACTIONS.index(event.action) for event in events),
            "facings": bytes(_FACINGS.index(event.facing) for event in events),
            "places": array("i", ((event.y - 1) * scene.width + event.x - 1 for event in events)),
        }

    def place(self, cells: Sequence[int], kind: str) -> str:
        return editing.place(self._script, cells, kind)

    def remove(self, cells: Sequence[int]) -> str:
        return editing.remove(self._script, cells)
