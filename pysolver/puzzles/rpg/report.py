"""A whole input's result. Traces and events are played again as they are printed, and never stored."""

from collections.abc import Iterator
from dataclasses import asdict

from pysolver.core.progress import Progress, unwatched
from pysolver.puzzles.protocol import Json
from pysolver.puzzles.rpg.events import Turn
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.model import Printing, Result
from pysolver.puzzles.rpg.reader import read
from pysolver.puzzles.rpg.writer import result_text, trace_line


class RpgReport:
    def __init__(self, source: str | bytes, printing: Printing, progress: Progress = unwatched) -> None:
        self._reading, self._printing = read(source), printing
        self._dungeon, self.notices = self._reading.dungeon, self._reading.notices

    def _result(self) -> Result:
        return Game(self._dungeon).finish()

    def text(self) -> Iterator[str]:
        if self._printing.trace:
            yield from map(trace_line, Game(self._dungeon).turns())
        yield result_text(self._result())

    def json(self) -> Json:
        game = Game(self._dungeon)
        events = (
            {"turn": game.turn, "type": event.type, **asdict(event)}
            for events in game.play()
            for event in events
        )
        return {**asdict(self._result()), "events": events}


def solve(source: str | bytes) -> Result:
    """The final state. Raises InputError on bad input."""
    return Game(read(source).dungeon).finish()


def solve_text(source: str | bytes) -> str:
    """What `pysolver solve rpg` prints. Raises InputError on bad input."""
    return result_text(solve(source))


def replay(source: str | bytes) -> Iterator[Turn]:
    """Each turn, played as it is asked for. Raises InputError at once on bad input."""
    return Game(read(source).dungeon).turns()
