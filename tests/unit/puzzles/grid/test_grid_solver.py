import json
import os
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from pysolver import InputError
from pysolver.core.grid import Grid
from pysolver.core.options import build
from pysolver.core.search.diagonal import DiagonalSearch
from pysolver.core.search.jumps import JumpSearch, has_equal_costs
from pysolver.puzzles.grid import Query, Route, solve, solve_text
from tests.support import CASES, public, pysolver
from tests.unit.core.plain import PALETTES, cells_of, cheapest, follow, random_rows
from tests.unit.puzzles.grid.texts import lines, text_of

LONG = os.environ.get("HYPOTHESIS_PROFILE") == "long"
SPEC = json.loads((CASES / "grid" / "cases.json").read_text())


@pytest.mark.parametrize("case", SPEC, ids=lambda case: case["kind"])
def test_faults_that_other_libraries_have_had(case):
    text, query = lines(case["input"]), build(Query, case["options"])
    if "error" in case:
        with pytest.raises(InputError, match=case["error"]):
            solve_text(text, query)
    else:
        assert solve_text(text, query) == case["output"] + "\n"


@pytest.mark.parametrize(
    ("name", "count_entry", "answer"),
    [
        ("euler83/matrix.txt", True, 425185),
        ("euler83/example.txt", True, 2297),
        ("aoc2021-15/example.txt", False, 40),
    ],
)
def test_published_answers(name, count_entry, answer):
    [route] = solve(public(name).read_bytes(), Query(count_entry=count_entry))
    assert route.cost == answer


@pytest.mark.parametrize(("name", "count", "unreachable"), [("arena", 160, 0), ("rmtst01", 470, 2)])
def test_all_moving_ai_scenarios(name, count, unreachable):
    scenarios = public(f"movingai/{name}.map.scen")
    printed = pysolver(
        "solve", "grid", public(f"movingai/{name}.map"), "--scenarios", scenarios
    ).stdout.splitlines()
    published = [float(line.split()[-1]) for line in scenarios.read_text().strip().splitlines()[1:]]
    assert (len(printed), printed.count("no route")) == (count, unreachable)
    assert [0 if line == "no route" else float(line) for line in printed] == pytest.approx(
        published, rel=1e-5
    )


COSTS = PALETTES | {
    "equal": [1],
    "free": [0],
    "free-or-not": [0, 1],
    "decimals": [Decimal(word) for word in ("0.1", "0.2", "0.3", "1", "2.55", "0.0001")],
    "thirty-digits": [1, 10**29, 10**29 + 1],
}


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("palette", COSTS)
def test_routes_agree_with_brute_force(palette, diagonals):
    rng = Random(palette)
    for _ in range(2000 if LONG else 30):
        written = random_rows(rng, COSTS[palette], 6, walls=rng.choice([0, 0.15, 0.4]))
        rows = [
            [None if cost is None else Fraction(cost) if isinstance(cost, Decimal) else cost for cost in row]
            for row in written
        ]
        if not cells_of(rows):
            continue
        stops = rng.choices(list(cells_of(rows)), k=rng.randint(2, 4))
        start, *via, goal = (f"{x + 1},{y + 1}" for x, y in stops)
        query = Query(
            from_=start, to=goal, via=tuple(via), diagonals=diagonals, count_entry=rng.random() < 0.5
        )
        [route] = solve(f"{len(rows)}x{len(rows[0])}\n" + text_of(written), query)
        legs = [cheapest(rows, source, diagonals).get(target) for source, target in pairwise(stops)]
        if None in legs:
            assert route is None
            continue
        path, cost = follow(rows, stops[0], route.moves)
        at_start = cells_of(rows)[stops[0]] * query.count_entry
        if diagonals:
            assert float(cost) == pytest.approx(float(sum(legs)), rel=1e-12)
            assert float(route.cost) == pytest.approx(float(cost + at_start), rel=1e-12, abs=1e-8)
        else:
            assert Fraction(route.cost) - at_start == cost == sum(legs)
        assert (route.cells, path[-1]) == (len(set(path)), stops[-1])
        for stop in stops:
            path = path[path.index(stop) :]


def test_jumping_finds_routes_as_short_as_the_plain_search():
    rng = Random(4)
    for _ in range(5000 if LONG else 150):
        rows = random_rows(rng, [1], 20, walls=rng.choice([0, 0.03, 0.1, 0.25, 0.4]))
        flat = [cost for row in rows for cost in row]
        grid = Grid(len(rows[0]), len(rows), bytes(map(bool, flat)), bytes(cost is None for cost in flat))
        assert has_equal_costs(grid)
        jumping, plain, cells = JumpSearch(grid), DiagonalSearch(grid), list(cells_of(rows))
        for source, goal in (rng.choices(cells, k=2) for _ in cells[:5]):
            moves, expected = jumping.moves(source, goal), plain.moves(source, goal)
            if expected is None:
                assert moves is None
            else:
                assert follow(rows, source, moves)[0][-1] == goal
                assert sorted(map(len, moves)) == sorted(map(len, expected))


@pytest.mark.parametrize("cost", [0, 1, 300])
def test_no_route_wanders_over_equal_costs(cost):
    search = DiagonalSearch(Grid(7, 6, [cost] * 42))
    for x, y in product(range(7), range(6)):
        slants = [len(move) == 2 for move in search.moves((2, 3), (x, y))]
        assert (sum(slants), len(slants)) == tuple(sorted([abs(x - 2), abs(y - 3)]))


@pytest.mark.parametrize(
    ("text", "options", "output"),
    [
        ("1 1 1/1 1 1/1 1 1", {"diagonals": True}, "2.82842712 3 SE,SE"),
        ("1 # 1/1 1 1", {"diagonals": True, "to": "3,1"}, "4 5 S,E,E,N"),
        ("1 #/# 1", {"diagonals": True}, "no route"),
        ("1 9/9 0.001", {"diagonals": True}, "0.00141421356 2 SE"),
        ("0 0.1 0.2", {}, "0.3 3 EE"),
        ("0 0.5 0.5", {}, "1 3 EE"),
        ("0 1e-12 0", {}, "0.000000000001 3 EE"),
        ("0 9007199254740993 9007199254740993", {}, "18014398509481986 3 EE"),
        ("7 1 1", {"to": "1,1", "count_entry": True}, "7 1"),
        ("#####/#G.S#/#####", {}, "1 3 WW"),
        ("#####/#G.S#/#####", {"from_": "3,2", "count_entry": True}, "1 2 W"),
        ("S.S/D.E", {"from_": "3,1", "to": "(3, 2)"}, "0 2 S"),
        ("1 1 1", {"via": ("3,1", "1,1"), "to": "2,1"}, "5 3 EEWWE"),
    ],
)
def test_output(text, options, output):
    assert solve_text(lines(text), Query(**options)) == output + "\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "line 1, column 1: the start 1,1 is on a wall; choose another with --from X,Y"),
        ({"from_": "2,1"}, "line 2, column 5: the goal 3,2 is on a wall; choose another with --to X,Y"),
        ({"from_": "2,1", "via": ("3,2",)}, "line 2, column 5: the via point 3,2 is on a wall"),
        ({"from_": "9,9"}, "the start 9,9 is outside the grid, where X is 1..3 and Y is 1..2"),
        ({"from_": "2,3"}, "X is the column, and --from 3,2 would fit"),
        ({"from_": "0,0"}, "they count from 1, so this may be --from 1,1"),
        ({"to": "3"}, "--to must be a column and a row, such as 3,1, and this is '3'"),
    ],
)
def test_a_bad_stop_is_named(options, message):
    with pytest.raises(InputError) as caught:
        solve(lines("# 1 1/1 1 #"), Query(**options))
    assert str(caught.value).endswith(message)


def test_the_library_gives_exact_costs():
    assert solve("1 0.1 0.2") == [Route(Decimal("0.3"), 3, ("E", "E"))]


def test_json_and_notices():
    done = pysolver("solve", "grid", "--json", "--via", "2,2", "--wall", "-1", stdin="1 -1 1\n1 0.5 1\n")
    route = {"from": [1, 1], "via": [[2, 2]], "to": [3, 2], "cost": 2.5, "cells": 4, "moves": ["S", "E", "E"]}
    assert json.loads(done.stdout) == {"rows": 2, "columns": 3, "routes": [route]}
    assert done.stderr == "<stdin>: Read 2 rows and 3 columns, split by spaces.\n"


def test_no_route_is_a_result_and_not_a_failure():
    done = pysolver("solve", "grid", "--json", stdin="1 # 1")
    assert (done.returncode, json.loads(done.stdout)["routes"][0]["cost"]) == (0, None)
