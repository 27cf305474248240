from dataclasses import asdict

import pytest

from pysolver.core.progress import unwatched
from pysolver.puzzles.rpg import Recipe, generate, replay, solve_text
from pysolver.puzzles.rpg.judging.inputs import dungeon_of
from pysolver.puzzles.rpg.model import Printing
from pysolver.puzzles.rpg.page.queries import RpgPage
from pysolver.puzzles.rpg.writer import input_text
from tests.support import ROOT


def page(text):
    return RpgPage(text, Printing(), unwatched)


@pytest.mark.parametrize("seed", range(20))
def test_any_stretch_of_turns_is_as_in_the_whole_game(seed):
    text = generate(Recipe(seed=seed, rows=5, columns=6))
    opened, turns = page(text), list(replay(text))
    whole = opened.turns(0, len(turns) + 9)
    assert [asdict(entry["hero"]) for entry in whole[1:]] == [asdict(turn.hero) for turn in turns]
    assert [divmod(cell, 6) for cell in opened.summary()["path"][1:]] == [
        (t.row - 1, t.column - 1) for t in turns
    ]
    for start in range(len(turns) + 3):
        assert opened.turns(start, start + 4) == whole[start : start + 4]


@pytest.mark.parametrize(
    ("layout", "commands", "sentence"),
    [
        ("@ CO W5 M1,3,20,1", "RRR", "CO doubles the first blow: 2 × 7 − 3 = 11."),
        ("@ CO DX M1,9,20,1", "RRR", "CO with DX triples the first blow: max(1, 3 × 2 − 9) = 1."),
        ("@ HU M9,1,3,1", "RR", "HU blocks the boss's first blow: it does 0."),
        ("@ HU M9,1,3,1", "RR", "Boss strikes 1 more blow of 9 − 2 = 7."),
        ("@ EX M1,1,1,4", "RR", "Gains 4 EXP (EX: 1.2 × 4, rounded down), and has 4."),
        ("@ ^ M", "RU", "The hero is still on the trap, which takes 5 HP, leaving 10."),
        ("@ W5 W2 M", "RR", "The box holds weapon +2. It replaces the +5, although that was better."),
        ("@ CU CU M", "RR", "The box holds CU, but one is already worn. It is lost, and so is the box."),
        ("@ M20,1,9,1", "RRR", "Killed by Boss, with 2 commands unused."),
    ],
)
def test_the_log_explains_the_last_turn(layout, commands, sentence):
    assert sentence in page(input_text(dungeon_of(layout, commands))).turns(0, 9)[-1]["log"]


@pytest.mark.parametrize(
    ("typed", "turn", "after"),
    [("\nLL", 2, "\nLLR"), ("\nLL", 0, "\nR"), ("\n  l l\nu d ", 3, "\n  l l\nuR "), ("", 0, "\nR")],
)
def test_a_move_replaces_the_later_commands_and_nothing_else(typed, turn, after):
    form = "1 3\n@ . M{}\n\n1 3  Z 1 1 1 1"
    assert page(form.format(typed)).play(turn, "R") == form.format(after)


def test_differences_give_each_wrong_cell_with_its_printed_symbol():
    text = input_text(dungeon_of("@ ^ / . M", "RL"))
    differences = page(text).differences(solve_text(text).replace("@^", "@."))
    assert differences["cells"] == [(1, ".")] and len(differences["findings"]) == 1


@pytest.mark.parametrize(
    ("example", "outcome", "revivals"), [("opening", "won", 0), ("death", "killed", 0), ("revival", "won", 1)]
)
def test_an_example_shows_what_its_title_says(example, outcome, revivals):
    opened = page((ROOT / "web/puzzles/rpg" / f"{example}.txt").read_text())
    assert (opened.summary()["outcome"], len(opened.summary()["falls"]), opened.notices) == (
        outcome,
        revivals,
        (),
    )
