"""Programs with catalogued mistakes: what one prints, and whether an output could have come from one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from pysolver.core.grid import Cell, walk
from pysolver.judge.catalogue import Mistakes
from pysolver.puzzles.rescue.judging.agent_check import agent_count
from pysolver.puzzles.rescue.judging.mistaken_routes import leg_in, leg_out
from pysolver.puzzles.rescue.judging.mistakes import model_of
from pysolver.puzzles.rescue.judging.output_reader import Claim, read_answer
from pysolver.puzzles.rescue.judging.program_model import ProgramModel, Trip
from pysolver.puzzles.rescue.model import Agent, Level, Readings
from pysolver.puzzles.rescue.solver import Planner
from pysolver.puzzles.rescue.writer import agent_text

_MOST_SPLITS = 8


@dataclass(frozen=True, eq=False)
class Mission:
    """A whole input. It is hashed by identity, which costs nothing."""

    levels: tuple[Level, ...]


@lru_cache(maxsize=12)
def _planner(mission: Mission, index: int, readings: Readings) -> Planner:
    """One theory after another is tried on the same input, and most of them need the same searches."""
    return Planner(mission.levels[index], readings)


@dataclass(frozen=True)
class _Errand:
    """One agent's task, as the program understands it."""

    model: ProgramModel
    planner: Planner
    pickup: Cell | None
    seen: set[Cell]
    """Shared by the level's agents, each of whom adds its route."""

    @property
    def in_grid(self) -> bool:
        return self.pickup is None or self.pickup in self.planner.level.grid

    def answer(self) -> Agent | None:
        model, planner = self.model, self.planner
        first = leg_in(planner, model.way, self.pickup or planner.exit).choose() if self.in_grid else None
        if first is None:
            return None
        way_in = [planner.entry, *walk(planner.entry, first)]
        if (second := leg_out(planner, model.way, way_in).choose()) is None:
            return None
        path = [*way_in, *walk(way_in[-1], second)]
        numbers, spelling = self._numbers(path, self.pickup)[0], model.spelling
        self.seen.update(path)
        moves = model.compass(spelling.whole(spelling.way_in(first) + spelling.way_out(second)))
        return Agent(None, *numbers, moves)

    def _numbers(self, path: list[Cell], pickup: Cell | None) -> list[tuple[int, int]]:
        """K and S. An integer that wraps around may be signed or not."""
        model, trip = self.model, Trip(self.planner.level.grid, path, pickup, self.seen)
        times = [self.planner.start_time + model.time(trip)]
        if model.bits:
            span = 1 << model.bits
            times = [(times[0] + span // 2) % span - span // 2, times[0] % span]
        return [model.numbers(time, model.cells(trip)) for time in times]

    def could_print(self, claim: Claim) -> bool:
        planner, moves = self.planner, self.model.spelling.whole(self.model.compass(claim.moves))
        # No catalogued program enters a cell twice on one leg, so a longer route need not be replayed.
        if len(moves) > 2 * len(planner.level.grid.costs):
            return False
        # Programs often treat the last agent as one whose prisoner is in a door.
        for pickup in [self.pickup] if self.pickup else [None, planner.entry, planner.exit]:
            # A leg printed in another order still ends in the same cell.
            printed = enumerate([planner.entry, *walk(planner.entry, moves)])
            splits = (split for split, cell in printed if cell == pickup) if pickup else [len(moves)]
            if any(self._could_mean(claim, moves, split, pickup) for split in islice(splits, _MOST_SPLITS)):
                return True
        return False

    def _could_mean(self, claim: Claim, moves: str, split: int, pickup: Cell | None) -> bool:
        model, planner = self.model, self.planner
        meant = model.spelling.way_in(moves[:split]) + model.spelling.way_out(moves[split:])
        path = [planner.entry, *walk(planner.entry, meant)]
        fits = (
            path[-1] == planner.exit
            and all(cell in planner.level.grid for cell in path)
            and (claim.time, claim.cells) in self._numbers(path, pickup)
            and leg_in(planner, model.way, path[split]).could_be(path[1 : split + 1])
            and leg_out(planner, model.way, path[: split + 1]).could_be(path[split + 1 :])
        )
        if fits:
            self.seen.update(path)
        return fits


def _errands(mission: Mission, readings: Readings, model: ProgramModel) -> Iterator[_Errand]:
    readings = model.readings(readings)
    for index, level in enumerate(mission.levels[model.levels or slice(None)]):
        planner, seen = _planner(mission, index, readings), set[Cell]()
        for prisoner in level.errands(readings):
            place = prisoner and model.place(level, prisoner)
            yield _Errand(model, planner, place and level.cell(place, readings), seen)


def right_output(mission: Mission, readings: Readings) -> str:
    agents = (agent for level in mission.levels for agent in Planner(level, readings).agents())
    return "".join(agent_text(agent, readings) for agent in agents)


def imitate(mission: Mission, readings: Readings, mistakes: Mistakes) -> str | None:
    if not mistakes:
        return right_output(mission, readings)
    answers = [errand.answer() for errand in _errands(mission, readings, model_of(mistakes))]
    return "".join(agent_text(agent, readings) for agent in answers if agent) if all(answers) else None


def resembles(mission: Mission, readings: Readings, mistakes: Mistakes, output: str) -> bool:
    model = model_of(mistakes)
    wanted = agent_count(mission.levels[model.levels or slice(None)], model.readings(readings))
    answer = read_answer(output, wanted + 1)
    if answer.flaw or len(answer.claims) != wanted:
        return False
    errands = _errands(mission, readings, model)
    return all(errand.could_print(claim) for errand, claim in zip(errands, answer.claims, strict=True))


def erratic(mission: Mission, readings: Readings, mistakes: Mistakes) -> bool:
    """True where the program would index outside its grid, find no route, or overflow while searching."""
    model = model_of(mistakes)
    if model.bits and any(2 * sum(level.grid.costs) >> (model.bits - 1) for level in mission.levels):
        return True
    return not all(map(_has_route, _errands(mission, readings, model)))


def _has_route(errand: _Errand) -> bool:
    way, planner = errand.model.way, errand.planner
    shuts = way.shut_in(planner.exit) or way.shut_out([planner.entry])
    return errand.in_grid and (not shuts or errand.answer() is not None)
