from dataclasses import replace
from itertools import product
from random import Random

import pytest

from pysolver.core.grid import walk
from pysolver.puzzles.rescue import Agent, Readings, Recipe, generate, solve, solve_text
from pysolver.puzzles.rescue.reader import read
from pysolver.puzzles.rescue.solver import Planner
from tests.support import CASES, cases, public
from tests.unit.core.plain import PALETTES, cheapest, follow, random_rows

EXAMPLE = (CASES / "rescue" / "example.in").read_text()
READINGS = [
    Readings(y_axis=y_axis, count_entry=count_entry, no_last_agent=no_last_agent)
    for y_axis, count_entry, no_last_agent in product(["down", "up"], [False, True], [False, True])
]


def level(rows, prisoners=()):
    lines = [[1], [len(rows), len(rows[0])], *rows, *prisoners, [0, 0]]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def every_place(rows):
    return list(product(range(1, len(rows[0]) + 1), range(1, len(rows) + 1)))


@cases("rescue")
def test_cases(case):
    assert solve_text(case.read_bytes()) == case.with_suffix(".out").read_text()


@pytest.mark.parametrize(("name", "answer"), [("matrix.txt", 425185), ("example.txt", 2297)])
def test_project_euler_83(name, answer):
    matrix = public(f"euler83/{name}").read_text()
    size = len(matrix.split())
    [[agent]] = solve(f"1\n{size} {size}\n{matrix}\n0 0", Readings(y_axis="up", count_entry=True))
    assert agent.time == answer


@pytest.mark.parametrize("palette", PALETTES)
def test_agents_agree_with_brute_force_under_every_reading(palette):
    rng = Random(palette)
    for readings in READINGS * 5:
        rows = random_rows(rng, PALETTES[palette], 6)
        width, height = len(rows[0]), len(rows)
        prisoners = rng.choices(every_place(rows), k=4)

        def cell(x, y, up=readings.y_axis == "up", height=height):
            return x - 1, height - y if up else y - 1

        entry, exit_ = cell(1, height), cell(width, 1)
        at_start = rows[entry[1]][entry[0]] if readings.count_entry else 0
        [agents] = solve(level(rows, prisoners), readings)
        assert [agent.prisoner for agent in agents] == prisoners + [None] * (not readings.no_last_agent)
        for agent in agents:
            stop = cell(*agent.prisoner) if agent.prisoner else entry
            path, cost = follow(rows, entry, agent.moves)
            assert agent.time == at_start + cost
            assert cost == cheapest(rows, entry)[stop] + cheapest(rows, stop)[exit_]
            assert (path[-1], agent.cells) == (exit_, len(set(path)))
            pickup = path.index(stop)
            assert all(len(set(leg)) == len(leg) for leg in (path[: pickup + 1], path[pickup:]))


@pytest.mark.parametrize("shape", ["random", "maze", "terrain", "ties"])
@pytest.mark.parametrize(("low", "high"), [(0, 1), (0, 3), (1, 9), (0, 1000)])
def test_s_counts_the_cells_of_long_routes(shape, low, high):
    """S is worked out without walking the whole route; here it is walked."""
    text = generate(Recipe(shape=shape, rows=31, columns=40, prisoners=200, min_cost=low, max_cost=high))
    steps = {"N": -40, "E": 1, "S": 40, "W": -1}
    costs = read(text).levels[0].grid.costs
    for agent in solve(text)[0]:
        path = [30 * 40]
        for move in agent.moves:
            path.append(path[-1] + steps[move])
        assert (agent.cells, agent.time) == (len(set(path)), sum(costs[index] for index in path[1:]))


@pytest.mark.parametrize("low", [0, 1])
def test_a_broad_level_has_the_times_of_the_search_for_any_costs(low):
    [broad] = read(generate(Recipe(rows=400, columns=400, prisoners=50, min_cost=low))).levels
    listed = replace(broad, grid=replace(broad.grid, costs=list(broad.grid.costs)))
    quick, plain = (list(Planner(each, Readings()).agents()) for each in (broad, listed))
    assert [agent.time for agent in quick] == [agent.time for agent in plain]
    assert all(agent.cells == len({(0, 399), *walk((0, 399), agent.moves)}) for agent in quick)


@pytest.mark.parametrize("cost", [0, 1, 7, 256, 2**32 - 1])
def test_equal_costs_give_the_fewest_moves(cost):
    rows = [[cost] * 7] * 5
    assert {len(agent.moves) for agent in solve(level(rows, every_place(rows)))[0]} == {6 + 4}


def test_k_is_exact_past_32_bits():
    [[agent]] = solve(level([[2**32 - 1] * 3001]))
    assert agent == Agent(None, 3000 * (2**32 - 1), 3001, "E" * 3000)


@pytest.mark.parametrize(
    ("readings", "output"),
    [
        (Readings(count_entry=True), "14 8 NNEESSNNE\n6 6 NNEEE\n"),
        (Readings(no_last_agent=True), "13 8 NNEESSNNE\n"),
        (Readings(layout="stacked"), "13\n8\nNNEESSNNE\n5\n6\nNNEEE\n"),
        (Readings(y_axis="up"), "16 6 EESSE\n16 6 EESSE\n"),
    ],
)
def test_each_reading_on_the_example(readings, output):
    assert solve_text(EXAMPLE, readings) == output


def test_no_moves_leave_no_trailing_space_but_keep_their_stacked_line():
    assert solve_text(level([[5]])) == "0 1\n"
    assert solve_text(level([[5]]), Readings(layout="stacked")) == "0\n1\n\n"
