import json
from collections import Counter
from hashlib import sha256
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysolver.core.errors import InputError
from pysolver.puzzles.mikolaj import Recipe, generate, solve
from tests.support import CASES, pysolver
from tests.unit.puzzles.mikolaj.scenes import assert_everyone_has_a_present, children, framed, left_out

seeds = st.integers(0, 2**53 - 1)
PINNED = json.loads((CASES / "mikolaj" / "recipes.json").read_text())


def most_children(rows, columns):
    count = 1
    while True:
        try:
            Recipe(rows=rows, columns=columns, children=count + 1)
        except InputError:
            return count
        count += 1


@pytest.mark.parametrize("pinned", PINNED, ids=lambda pinned: str(pinned["recipe"]))
def test_a_recipes_text_never_changes(pinned):
    assert sha256(generate(Recipe(**pinned["recipe"])).encode()).hexdigest() == pinned["sha256"]


@given(seeds)
def test_the_contests_scenes(seed):
    flat, solid = generate(Recipe(seed=seed)), generate(Recipe(seed=seed, category="c"))
    assert Counter(flat) == {"b": 5, "g": 5, ".": 140, "\n": 10}
    assert Counter(solid) == {"w": 5, ".": 95, "\n": 10}
    assert generate(Recipe(seed=seed, category="b")) == flat
    assert all(1 < x < 15 and 1 < y < 10 for x, y in children(flat))
    assert all(1 < x < 10 and 1 < y < 10 for x, y in children(solid))


def test_every_inner_field_gets_its_turn():
    seen = Counter(place for seed in range(300) for place in children(generate(Recipe(seed=seed))))
    assert len(seen) == 13 * 8
    assert max(seen.values()) < 5 * min(seen.values())


@given(seeds, st.integers(3, 14), st.integers(3, 14), st.integers(0, 40))
def test_a_generated_scene_has_room_for_every_present(seed, rows, columns, spare):
    count = max(0, most_children(rows, columns) - spare)
    text = generate(Recipe(seed=seed, rows=rows, columns=columns, children=count))
    assert [len(row) for row in text.split()] == [columns] * rows
    assert len(children(text)) == count
    assert_everyone_has_a_present(text, solve(text))


@pytest.mark.parametrize(("rows", "columns"), [(5, 5), (5, 6), (5, 7), (6, 6)])
def test_no_scene_holds_more_children_than_the_generator_allows(rows, columns):
    inner = list(product(range(columns - 2), range(rows - 2)))
    for places in combinations(inner, most_children(rows, columns) + 1):
        rows_of = ["".join(".b"[(x, y) in places] for x in range(columns - 2)) for y in range(rows - 2)]
        assert left_out(framed(rows_of))


def test_a_small_board_gets_as_many_of_the_usual_children_as_fit():
    assert generate(Recipe(rows=3, columns=3)) == "...\n.b.\n...\n"


@pytest.mark.parametrize(
    ("inside", "outside", "message"),
    [
        ({"rows": 3}, {"rows": 2}, "--rows must be from 3 to 200"),
        ({"rows": 200}, {"rows": 201}, "--rows must be from 3 to 200"),
        ({"columns": 3}, {"columns": 2}, "--columns must be from 3 to 200"),
        ({"columns": 200}, {"columns": 201}, "--columns must be from 3 to 200"),
        ({"children": 0}, {"children": -1}, "--children must be from 0 to 19,996"),
        ({"children": 71}, {"children": 72}, "--children must be at most 71 on 10 rows of 15 fields"),
    ],
)
def test_limits(inside, outside, message):
    assert solve(generate(Recipe(**inside)))
    with pytest.raises(InputError, match=message):
        Recipe(**outside)


def test_the_command_line():
    printed = pysolver("gen", "mikolaj", "--seed", 7, "--category", "c", "--rows", 6, "--children", 3).stdout
    assert printed == generate(Recipe(seed=7, category="c", rows=6, children=3))
