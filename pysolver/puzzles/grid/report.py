"""A grid's result: one route, or a length for each scenario."""

from collections.abc import Iterator, Sequence

from pysolver.core.grid import Cell
from pysolver.core.progress import Progress, stage, unwatched
from pysolver.puzzles.grid.model import DEFAULT_QUERY, Query, Route
from pysolver.puzzles.grid.movingai import read_scenarios
from pysolver.puzzles.grid.reader import read
from pysolver.puzzles.grid.solver import Router
from pysolver.puzzles.grid.stops import Stop, obstacle_at, refusal, stops_of
from pysolver.puzzles.protocol import Json

NO_ROUTE = "no route"


class GridReport:
    def __init__(self, source: str | bytes, query: Query, progress: Progress = unwatched) -> None:
        self._query, self._progress = query, progress
        self._reading = read(source, query)
        self.notices: Sequence[str] = self._reading.notices
        terrain = self._reading.terrain
        self._scenarios = [] if query.scenarios is None else read_scenarios(query.scenarios, terrain)
        if self._scenarios and (query.from_ or query.to or query.via):
            self.notices = (
                *self.notices,
                "Scenarios have their own places; --from, --to and --via are not used.",
            )
        self._diagonals = query.diagonals or bool(self._scenarios)
        self._router = Router(terrain, diagonals=self._diagonals, count_entry=query.count_entry)
        self._trips: list[Sequence[Cell]] = [(s.start, s.goal) for s in self._scenarios] or [self._stops()]

    def _stops(self) -> list[Cell]:
        stops = stops_of(self._reading.terrain, self._query)
        for stop in stops:
            if obstacle := obstacle_at(stop, self._reading.terrain):
                self._refuse(stop, obstacle)
        return [stop.cell for stop in stops]

    def _refuse(self, stop: Stop, obstacle: str) -> None:
        raise refusal(stop, obstacle, self._reading)

    def _route(self, trip: int) -> Route | None:
        self._progress(trip / len(self._trips))
        return self._router.route(self._trips[trip], stage(self._progress, trip, len(self._trips)))

    def _routes(self) -> Iterator[Route | None]:
        return map(self._route, range(len(self._trips)))

    def _moves_text(self, route: Route) -> str:
        return ("," if self._diagonals else "").join(route.moves)

    def text(self) -> Iterator[str]:
        for route in self._routes():
            if route is None:
                yield f"{NO_ROUTE}\n"
            elif self._scenarios:
                yield f"{route.cost:f}\n"
            else:
                yield f"{route.cost:f} {route.cells} {self._moves_text(route)}".rstrip() + "\n"

    def json(self) -> Json:
        grid = self._reading.terrain.grid
        return {"rows": grid.height, "columns": grid.width, "routes": map(_json, self._trips, self._routes())}


def _json(stops: Sequence[Cell], route: Route | None) -> Json:
    start, *via, goal = ((x + 1, y + 1) for x, y in stops)
    places: Json = {"from": start, "via": via, "to": goal}
    if route is None:
        return places | {"cost": None, "cells": None, "moves": None}
    cost = int(route.cost) if route.cost == int(route.cost) else float(route.cost)
    return places | {"cost": cost, "cells": route.cells, "moves": route.moves}


def solve(source: str | bytes, query: Query = DEFAULT_QUERY) -> list[Route | None]:
    """One route, or one for each scenario; None where there is none. Raises InputError on bad input."""
    return list(GridReport(source, query)._routes())


def solve_text(source: str | bytes, query: Query = DEFAULT_QUERY) -> str:
    """What `pysolver solve grid` prints. Raises InputError on bad input."""
    return "".join(GridReport(source, query).text())
