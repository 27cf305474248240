"""Levels and agents as text."""

from collections.abc import Iterable, Sequence

from pysolver.puzzles.rescue.model import Agent, Level, Readings


def agent_text(agent: Agent, readings: Readings) -> str:
    if readings.layout == "stacked":
        return f"{agent.time}\n{agent.cells}\n{agent.moves}\n"
    return f"{agent.time} {agent.cells} {agent.moves}\n" if agent.moves else f"{agent.time} {agent.cells}\n"


def level_text(level: Level) -> str:
    rows: Iterable[Sequence[int]] = [
        (level.grid.height, level.grid.width),
        *level.grid.rows(),
        *level.prisoners,
    ]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows) + "0 0\n"


def input_text(levels: Sequence[Level]) -> str:
    return f"{len(levels)}\n" + "".join(map(level_text, levels))
