import pytest

from pysolver.puzzles.rpg import solve_text
from tests.support import cases, public


@cases("rpg")
def test_case(case):
    assert solve_text(case.read_bytes()) == case.with_suffix(".out").read_text()


@pytest.mark.parametrize("number", [1, 2, 3])
def test_official_sample(number):
    printed = solve_text(public(f"rpg/sample{number}.in").read_bytes())
    assert printed.splitlines() == public(f"rpg/sample{number}.out").read_text().splitlines()
