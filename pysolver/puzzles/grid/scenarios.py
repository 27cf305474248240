"""The scenarios that go with a map of the Moving AI benchmarks."""

import re
from dataclasses import dataclass

from pysolver.core.errors import InputError
from pysolver.core.grid import Cell
from pysolver.core.text import clean, error_at, filled_lines, quoted
from pysolver.puzzles.grid.model import MAX_SCENARIOS, Terrain

_VERSION_LINE = re.compile(r"version\b", re.IGNORECASE)
_SCENARIO = re.compile(
    r"[0-9]++\s++(\S.*?)" + r"\s++([0-9]{1,9})" * 6 + r"\s++([0-9]++(?:[.,][0-9]*+)?(?:e\+?[0-9]{1,2})?)"
)
_LONGEST_SCENARIO = 1000


def is_scenarios(text: str) -> bool:
    lines = text[:4096].strip().split("\n")
    return len(lines) > 1 and bool(_VERSION_LINE.match(lines[0]) and _SCENARIO.fullmatch(lines[1].strip()))


@dataclass(frozen=True, slots=True)
class Scenario:
    start: Cell
    goal: Cell
    published: float
    """The length that the file gives."""


def read_scenarios(source: str, terrain: Terrain) -> list[Scenario]:
    try:
        return _scenarios(clean(source), terrain)
    except InputError as error:
        error.option = "scenarios"
        raise


def _scenarios(text: str, terrain: Terrain) -> list[Scenario]:
    scenarios: list[Scenario] = []
    grid, first_map = terrain.grid, ""
    for line in filled_lines(text):
        if not scenarios and _VERSION_LINE.match(line.text):
            continue
        if len(line.text) > _LONGEST_SCENARIO or not (fields := _SCENARIO.fullmatch(line.text)):
            message = "a scenario is: bucket, map, width, height, start X and Y, goal X and Y, length"
            raise error_at(text, line.start, message)
        if len(scenarios) == MAX_SCENARIOS:
            raise error_at(text, line.start, f"the file is past the limit of {MAX_SCENARIOS:,} scenarios")
        width, height, x, y, goal_x, goal_y = map(int, fields.groups()[1:7])
        if fields[1] != (first_map := first_map or fields[1]):
            message = f"this scenario is for {quoted(fields[1])}, and those above for {quoted(first_map)}"
            raise error_at(text, line.start + fields.start(1), message)
        if (width, height) != (grid.width, grid.height):
            raise error_at(
                text,
                line.start + fields.start(2),
                f"this scenario is for a map {width} wide and {height} high, "
                f"but the map is {grid.width} wide and {grid.height} high",
            )
        for role, cell, group in (("start", (x, y), 4), ("goal", (goal_x, goal_y), 6)):
            if cell not in grid or terrain.is_wall(cell):
                where = "on a wall" if cell in grid else "outside the map"
                message = f"the {role} {cell[0]},{cell[1]} (counted from 0) is {where}"
                raise error_at(text, line.start + fields.start(group), message)
        scenarios.append(Scenario((x, y), (goal_x, goal_y), float(fields[8].replace(",", "."))))
    if not scenarios:
        raise InputError("the file holds no scenarios", 1, 1)
    return scenarios
