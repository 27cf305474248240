"""A whole input's result, worked out level by level as it is printed."""

from collections.abc import Iterator
from dataclasses import asdict

from pysolver.core.progress import Progress, stage, unwatched
from pysolver.puzzles.protocol import Json
from pysolver.puzzles.rescue.model import DEFAULT_READINGS, Agent, Readings
from pysolver.puzzles.rescue.reader import read
from pysolver.puzzles.rescue.solver import Planner, searched_together
from pysolver.puzzles.rescue.writer import agent_text


class RescueReport:
    def __init__(self, source: str | bytes, readings: Readings, progress: Progress = unwatched) -> None:
        self._prison, self._readings, self._progress = read(source), readings, progress
        self.notices = self._prison.notices

    def _planner(self, index: int) -> Planner:
        levels = self._prison.levels
        return Planner(levels[index], self._readings, stage(self._progress, index, len(levels)))

    def _levels(self) -> Iterator[Iterator[Agent]]:
        count = len(self._prison.levels)
        for index, planner in enumerate(searched_together(map(self._planner, range(count)))):
            self._progress(index / count)
            yield planner.agents()

    def text(self) -> Iterator[str]:
        return (agent_text(agent, self._readings) for agents in self._levels() for agent in agents)

    def json(self) -> Json:
        levels = (
            {"rows": level.grid.height, "columns": level.grid.width, "agents": map(_agent_json, agents)}
            for level, agents in zip(self._prison.levels, self._levels(), strict=True)
        )
        return {"readings": asdict(self._readings), "levels": levels}


def _agent_json(agent: Agent) -> Json:
    return {"prisoner": agent.prisoner, "time": agent.time, "cells": agent.cells, "moves": agent.moves}


def solve(source: str | bytes, readings: Readings = DEFAULT_READINGS) -> list[list[Agent]]:
    """The agents of each level, in input order. Raises InputError on bad input."""
    planners = (Planner(level, readings) for level in read(source).levels)
    return [list(planner.agents()) for planner in searched_together(planners)]


def solve_text(source: str | bytes, readings: Readings = DEFAULT_READINGS) -> str:
    """What `pysolver solve rescue` prints. Raises InputError on bad input."""
    return "".join(RescueReport(source, readings).text())
