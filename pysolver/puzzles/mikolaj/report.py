"""A scene's show, as text, as JSON and as events."""

from collections.abc import Iterator

from pysolver.puzzles.mikolaj.model import ENDING_SECONDS, KINDS, PRESENT, WALKERS, Event
from pysolver.puzzles.mikolaj.presents import complaint, share
from pysolver.puzzles.mikolaj.reader import read
from pysolver.puzzles.mikolaj.show import events, whole_walk
from pysolver.puzzles.protocol import Json


class MikolajReport:
    def __init__(self, source: str | bytes) -> None:
        self._script = read(source)
        self._scene, self.notices = self._script.scene, self._script.notices
        sharing = share(self._scene)
        if sharing.crowded:
            raise self._script.error(sharing.crowded[0], complaint(self._scene, sharing))
        self._presents = sharing.presents

    def events(self) -> Iterator[Event]:
        return events(self._scene, self._presents)

    def text(self) -> Iterator[str]:
        yield self._scene.with_symbols(dict.fromkeys(self._presents.values(), PRESENT)).text()
        moves = whole_walk(self._scene)
        yield from (f"{walker} {moves}\n" for walker in WALKERS)

    def json(self) -> Json:
        scene = self._scene
        return {
            "rows": scene.height,
            "columns": scene.width,
            "children": map(self._child, scene.children()),
            "events": (event._asdict() for event in self.events()),
            "ending_seconds": ENDING_SECONDS,
        }

    def _child(self, field: int) -> Json:
        scene = self._scene
        x, y = scene.place(field)
        return {
            "kind": KINDS[scene.fields[field]],
            "x": x,
            "y": y,
            "present": scene.place(self._presents[field]),
        }


def solve(source: str | bytes) -> list[Event]:
    """The events of all three acts, in order. Raises InputError on bad input."""
    return list(MikolajReport(source).events())


def solve_text(source: str | bytes) -> str:
    """What `pysolver solve mikolaj` prints. Raises InputError on bad input."""
    return "".join(MikolajReport(source).text())
