"""What the page asks about a grid. Cells travel as indexes, row by row."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose, sqrt

from pysolver.core.grid import Cell
from pysolver.core.progress import Progress
from pysolver.puzzles.grid.model import Query, Route, Terrain, place_of
from pysolver.puzzles.grid.page import replies
from pysolver.puzzles.grid.page.editing import READING_OPTIONS, Edit, GridEditor, read_anew
from pysolver.puzzles.grid.report import GridReport
from pysolver.puzzles.grid.solver import Router
from pysolver.puzzles.grid.stops import Stop, obstacle_at, stops_of
from pysolver.puzzles.protocol import Json, Rewrite

_FLAG_ADVICE = re.compile(r"use --(\w+) (yes|no)")
_KEPT_MOVES = 2_000_000
# Published lengths have six digits, or in older files two decimals.
_PUBLISHED_PRECISION, _PUBLISHED_ROUNDING = 1e-5, 0.005


class GridPage(GridReport):
    """A stop on a wall or outside the grid is no error here: the board is where it gets moved."""

    def __init__(self, source: str | bytes, query: Query, progress: Progress) -> None:
        self._problem: str | None = None
        self._kept: dict[int, Route | None] = {}
        self._kept_moves = 0
        super().__init__(source, query, progress)
        self.notices = [_FLAG_ADVICE.sub(r"set the \1 option to \2", notice) for notice in self.notices]
        self._terrain = self._reading.terrain
        self._editor = GridEditor(self._reading, query)

    def _refuse(self, stop: Stop, obstacle: str) -> None:
        self._problem = self._problem or obstacle

    def _route(self, trip: int) -> Route | None:
        if trip in self._kept:
            return self._kept[trip]
        route = None if self._problem else super()._route(trip)
        if self._kept_moves < _KEPT_MOVES:
            self._kept[trip] = route
            self._kept_moves += 20 + len(route.moves if route else ())
        return route

    def text(self) -> Iterator[str]:
        return iter(()) if self._problem else super().text()

    def _index(self, cell: Cell) -> int:
        return cell[1] * self._terrain.grid.width + cell[0] if cell in self._terrain.grid else -1

    def _cell(self, index: int) -> Cell:
        y, x = divmod(index, self._terrain.grid.width)
        return x, y

    def summary(self) -> replies.Summary:
        grid, unit = self._terrain.grid, 10**self._terrain.decimals
        fits = unit == 1 and not isinstance(grid.costs, list)
        letters = (self._terrain.start is not None) + (self._terrain.goal is not None)
        stops = [] if self._scenarios else stops_of(self._terrain, self._query)
        return {
            "width": grid.width,
            "height": grid.height,
            "costs": grid.costs if fits else array("d", (cost / unit for cost in grid.costs)),
            "walls": grid.walls or None,
            "isMaze": fits and bool(grid.walls) and grid.costs.count(1) == grid.walls.count(0) - letters,
            "stops": [self._index(cell) for cell in self._trips[0]],
            "lettered": [self._is_letter(stop) for stop in stops],
            "scenarios": len(self._scenarios),
            "problem": {"message": self._problem, "repair": self._repair(stops)} if self._problem else None,
        }

    def _is_letter(self, stop: Stop) -> bool:
        letter = self._terrain.start if stop.role == "start" else self._terrain.goal
        return letter is not None and not stop.is_given

    def _repair(self, stops: Sequence[Stop]) -> Json | None:
        """Options that put a misplaced start or goal on an open cell, and drop misplaced via points."""
        start, *via, goal = stops
        grid, walls = self._terrain.grid, self._terrain.grid.walls or bytes(len(self._terrain.grid.costs))
        if 0 not in walls:
            return None
        repair: Json = {"via": [place_of(stop.cell) for stop in via if not obstacle_at(stop, self._terrain)]}
        usual = stops_of(self._terrain, replace(self._query, from_=None, to=None, via=()))
        for name, stop, otherwise in zip(("from_", "to"), (start, goal), usual, strict=True):
            if obstacle_at(stop, self._terrain):
                index = self._index(stop.cell if stop.cell in grid else otherwise.cell)
                around = (found for found in (walls.find(0, index), walls.rfind(0, 0, index)) if found >= 0)
                nearest = self._cell(min(around, key=lambda found: abs(found - index)))
                repair[name] = None if nearest == otherwise.cell else place_of(nearest)
        return repair

    def route(self, trip: int) -> replies.Trip:
        return self._shown(self._router, self._trips[trip], self._route(trip))

    def preview(self, trip: int, stop: int, cell: int) -> replies.Trip:
        """The route as it would be with one stop moved."""
        stops, terrain, router = list(self._trips[trip]), self._terrain, self._router
        old, stops[stop] = stops[stop], self._cell(cell)
        if any(cell not in terrain.grid or terrain.is_wall(cell) for cell in stops):
            return self._shown(router, stops, None)
        if not self._scenarios and self._is_letter(stops_of(terrain, self._query)[stop]):
            swapped = _swapped(terrain, self._index(old), cell)
            router = Router(swapped, diagonals=self._diagonals, count_entry=self._query.count_entry)
        return self._shown(router, stops, router.route(stops, self._progress))

    def _shown(self, router: Router, stops: Sequence[Cell], route: Route | None) -> replies.Trip:
        indexes = [self._index(cell) for cell in stops]
        if route is None:
            return {"stops": indexes, "route": None}
        path, clock, unit = array("i"), array("d"), 10**self._terrain.decimals
        for cell, straight, slanted in router.trail(stops[0], route.moves):
            path.append(self._index(cell))
            clock.append(straight / unit + slanted / unit * sqrt(2))
        passes = [0]
        for index in indexes[1:-1]:
            passes.append(path.index(index, passes[-1]))
        shown = replies.Route(
            cost=f"{route.cost:f}", cells=route.cells, path=path, clock=clock, passes=passes[1:]
        )
        return {"stops": indexes, "route": shown}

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

    def paint(self, cells: Sequence[int], cost: str | None) -> str | Rewrite:
        """A wall is not painted under a stop."""
        spared = set(self._trips[0]) if cost is None else ()
        return self._reply(self._editor.paint((c for c in map(self._cell, cells) if c not in spared), cost))

    def move_letter(self, old: int, new: int) -> str | Rewrite:
        return self._reply(self._editor.move_letter(self._cell(old), self._cell(new)))

    def resize(self, width: int, height: int) -> str | Rewrite:
        return self._reply(self._editor.resize(width, height))

    def _reply(self, edit: Edit) -> str | Rewrite:
        if edit.is_rewritten and read_anew(self._query) != self._query:
            return {"text": edit.text, "options": dict.fromkeys(READING_OPTIONS)}
        return edit.text


def _swapped(terrain: Terrain, one: int, other: int) -> Terrain:
    costs = list(terrain.grid.costs)
    costs[one], costs[other] = costs[other], costs[one]
    stored = bytes(costs) if isinstance(terrain.grid.costs, bytes) else costs
    return replace(terrain, grid=replace(terrain.grid, costs=stored))
