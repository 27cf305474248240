"""What the page is told. Cells are indexes, row by row."""

from typing import TypedDict

from pysolver.puzzles.protocol import Float64s, Int32s, Json, Numbers


class Obstacle(TypedDict):
    """Why there can be no route, and the options that would put it right."""

    message: str
    repair: Json | None


class Summary(TypedDict):
    """The board of one trip, which is a case or a scenario."""

    trip: int
    width: int
    height: int
    costs: Numbers
    walls: bytes | None
    isMaze: bool
    """Only floor and walls, so that numbers would tell nothing."""
    stops: list[int]
    """The start, the via points and the goal; -1 for one outside the grid."""
    lettered: list[bool]
    """Whether each stop is a letter in the text. Empty with scenarios."""
    scenarios: int
    cases: int
    problem: Obstacle | None


class Route(TypedDict):
    cost: str
    """As text, because it is exact."""
    cells: int
    path: Int32s
    clock: Float64s
    """The cost after each step."""
    passes: list[int]
    """The step that reaches each via point."""


class Trip(TypedDict):
    stops: list[int]
    route: Route | None


ScenarioRow = TypedDict(
    "ScenarioRow", {"from": str, "to": str, "cost": float | None, "published": float, "agrees": bool}
)


class ScenarioRows(TypedDict):
    start: int
    rows: list[ScenarioRow]
