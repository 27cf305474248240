"""What the page asks about a grid. Cells travel as indexes, row by row."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose, sqrt

from pysolver.core.grid import Cell, Grid
from pysolver.core.progress import Progress
from pysolver.core.search.ties import ties_through
from pysolver.puzzles.grid.model import Query, Route, Terrain, place_of
from pysolver.puzzles.grid.page import replies
from pysolver.puzzles.grid.page.editing import READING_OPTIONS, Edit, GridEditor, read_anew
from pysolver.puzzles.grid.report import GridReport
from pysolver.puzzles.grid.solver import Router
from pysolver.puzzles.grid.stops import Stop, obstacle_at, stops_of
from pysolver.puzzles.protocol import Json, Rewrite
from pysolver.puzzles.ties import ShownTies, shown_ties

_KEPT_MOVES = 2_000_000
# Published lengths have six digits, or in older files two decimals.
_PUBLISHED_PRECISION, _PUBLISHED_ROUNDING = 1e-5, 0.005


class GridPage(GridReport):
    """A stop on a wall or outside the grid is no error here: the board is where it gets moved."""

    def __init__(self, source: str | bytes, query: Query, progress: Progress) -> None:
        self._obstacles: dict[int, str] = {}
        self._kept: dict[int, Route | None] = {}
        self._kept_moves = 0
        super().__init__(source, query, progress)

    def _refuse(self, case: int, stop: Stop, obstacle: str) -> None:
        self._obstacles.setdefault(case, obstacle)

    def _route(self, trip: int) -> Route | None:
        if trip in self._kept:
            return self._kept[trip]
        route = None if self._trips[trip].case in self._obstacles else super()._route(trip)
        if self._kept_moves < _KEPT_MOVES:
            self._kept[trip] = route
            self._kept_moves += 20 + len(route.moves if route else ())
        return route

    def text(self) -> Iterator[str]:
        return iter(()) if self._obstacles else super().text()

    def _terrain(self, trip: int) -> Terrain:
        return self._cases[self._trips[trip].case].terrain

    def summary(self) -> replies.Summary:
        return self.board(0)

    def board(self, trip: int) -> replies.Summary:
        terrain = self._terrain(trip)
        grid, unit = terrain.grid, 10**terrain.decimals
        fits = unit == 1 and not isinstance(grid.costs, list)
        letters = (terrain.start is not None) + (terrain.goal is not None)
        stops = [] if self._scenarios else stops_of(terrain, self._query)
        return {
            "trip": trip,
            "width": grid.width,
            "height": grid.height,
            "costs": grid.costs if fits else array("d", (cost / unit for cost in grid.costs)),
            "walls": grid.walls or None,
            "isMaze": fits and bool(grid.walls) and grid.costs.count(1) == grid.walls.count(0) - letters,
            "stops": [_index(grid, cell) for cell in self._trips[trip].stops],
            "lettered": [_is_letter(stop, terrain) for stop in stops],
            "scenarios": len(self._scenarios),
            "cases": len(self._cases),
            "problem": self._problem(self._trips[trip].case) if self._obstacles else None,
        }

    def _problem(self, case: int) -> replies.Obstacle:
        """This case's if it has one. Any case's keeps the whole output from being printed."""
        case = case if case in self._obstacles else min(self._obstacles)
        return {"message": self._obstacles[case], "repair": self._repair(self._cases[case].terrain)}

    def _repair(self, terrain: Terrain) -> Json | None:
        """Options that put a misplaced start or goal on an open cell, and drop misplaced via points."""
        plain = replace(self._query, from_=None, to=None, via=())
        if len(self._cases) > 1 and plain != self._query:
            return {
                "from_": None,
                "to": None,
                "via": None,
            }  # A cell that is open in one case may not be in all.
        start, *via, goal = stops_of(terrain, self._query)
        grid, walls = terrain.grid, terrain.grid.walls or bytes(len(terrain.grid.costs))
        if 0 not in walls or len(self._cases) > 1:
            return None
        repair: Json = {"via": [place_of(stop.cell) for stop in via if not obstacle_at(stop, terrain)]}
        for name, stop, otherwise in zip(
            ("from_", "to"), (start, goal), stops_of(terrain, plain), strict=True
        ):
            if obstacle_at(stop, terrain):
                index = _index(grid, stop.cell if stop.cell in grid else otherwise.cell)
                around = (found for found in (walls.find(0, index), walls.rfind(0, 0, index)) if found >= 0)
                nearest = _cell(grid, min(around, key=lambda found: abs(found - index)))
                repair[name] = None if nearest == otherwise.cell else place_of(nearest)
        return repair

    def route(self, trip: int) -> replies.Trip:
        return _shown(self._router(self._terrain(trip)), self._trips[trip].stops, self._route(trip))

    def ties(self, trip: int) -> ShownTies | None:
        """None if there is no route."""
        if not self._route(trip):
            return None
        router = self._router(self._terrain(trip))
        return shown_ties(
            ties_through(router.terrain.grid, self._trips[trip].stops, diagonals=router.diagonals)
        )

    def preview(self, trip: int, stop: int, cell: int) -> replies.Trip:
        """The route as it would be with one stop moved."""
        stops, terrain = list(self._trips[trip].stops), self._terrain(trip)
        old, stops[stop] = stops[stop], _cell(terrain.grid, cell)
        if any(cell not in terrain.grid or terrain.is_wall(cell) for cell in stops):
            return _shown(self._router(terrain), stops, None)
        if not self._scenarios and _is_letter(stops_of(terrain, self._query)[stop], terrain):
            terrain = _swapped(terrain, _index(terrain.grid, old), cell)
        router = self._router(terrain)
        return _shown(router, stops, router.route(stops, self._progress))

    def rows(self, start: int, stop: int) -> replies.ScenarioRows:
        """A stretch of the list of scenarios."""
        return {"start": start, "rows": [self._row(trip) for trip in range(len(self._scenarios))[start:stop]]}

    def _row(self, trip: int) -> replies.ScenarioRow:
        scenario, route = self._scenarios[trip], self._route(trip)
        cost = float(route.cost) if route else 0  # The benchmarks publish 0 where there is no route.
        return {
            "from": place_of(scenario.start),
            "to": place_of(scenario.goal),
            "cost": cost if route else None,
            "published": scenario.published,
            "agrees": isclose(
                cost, scenario.published, rel_tol=_PUBLISHED_PRECISION, abs_tol=_PUBLISHED_ROUNDING
            ),
        }

    def _editor(self, trip: int) -> GridEditor:
        return GridEditor(self._cases, self._query, self._trips[trip].case)

    def paint(self, cells: Sequence[int], cost: str | None, trip: int = 0) -> str | Rewrite:
        """A wall is not painted under a stop."""
        grid, spared = self._terrain(trip).grid, set(self._trips[trip].stops if cost is None else ())
        return self._reply(self._editor(trip).paint({_cell(grid, index) for index in cells} - spared, cost))

    def move_letter(self, old: int, new: int, trip: int = 0) -> str | Rewrite:
        grid = self._terrain(trip).grid
        return self._reply(self._editor(trip).move_letter(_cell(grid, old), _cell(grid, new)))

    def resize(self, width: int, height: int, trip: int = 0) -> str | Rewrite:
        return self._reply(self._editor(trip).resize(width, height))

    def _reply(self, edit: Edit) -> str | Rewrite:
        if edit.is_rewritten and read_anew(self._query) != self._query:
            return {"text": edit.text, "options": dict.fromkeys(READING_OPTIONS)}
        return edit.text


def _index(grid: Grid, cell: Cell) -> int:
    return cell[1] * grid.width + cell[0] if cell in grid else -1


def _cell(grid: Grid, index: int) -> Cell:
    y, x = divmod(index, grid.width)
    return x, y


def _is_letter(stop: Stop, terrain: Terrain) -> bool:
    return (terrain.start if stop.role == "start" else terrain.goal) is not None and not stop.is_given


def _shown(router: Router, stops: Sequence[Cell], route: Route | None) -> replies.Trip:
    grid, unit = router.terrain.grid, 10**router.terrain.decimals
    indexes = [_index(grid, cell) for cell in stops]
    if route is None:
        return {"stops": indexes, "route": None}
    path, clock = array("i"), array("d")
    for cell, straight, slanted in router.trail(stops[0], route.moves):
        path.append(_index(grid, cell))
        clock.append(straight / unit + slanted / unit * sqrt(2))
    passes = [0]
    for index in indexes[1:-1]:
        passes.append(path.index(index, passes[-1]))
    shown = replies.Route(
        cost=f"{route.cost:f}", cells=route.cells, path=path, clock=clock, passes=passes[1:]
    )
    return {"stops": indexes, "route": shown}


def _swapped(terrain: Terrain, one: int, other: int) -> Terrain:
    costs = list(terrain.grid.costs)
    costs[one], costs[other] = costs[other], costs[one]
    stored = bytes(costs) if isinstance(terrain.grid.costs, bytes) else costs
    return replace(terrain, grid=replace(terrain.grid, costs=stored))
