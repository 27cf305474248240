from random import Random

import pytest

from pysolver import InputError
from pysolver.puzzles.rescue import Readings, Recipe, generate
from pysolver.puzzles.rescue.page.editing import LevelEditor
from pysolver.puzzles.rescue.reader import read
from tests.unit.puzzles.rescue.forms import FORMS

TEXT = "Title\n1\n2,3,\n1, 2,  3\n4,5,6\n\n3,1,\n0,0,\n"


def editor(source, index=0):
    prison = read(source)
    return LevelEditor(source, prison.levels[index], prison.extents[index])


def contents(source):
    return [
        ([list(row) for row in level.grid.rows()], list(level.prisoners)) for level in read(source).levels
    ]


def test_an_edit_leaves_the_rest_as_it_was_typed():
    assert editor(TEXT).paint([(2, 0), (0, 1), (9, 9)], 70) == TEXT.replace("  3\n4", "  70\n70")
    assert editor(TEXT).move_prisoner(0, (1, 2)) == TEXT.replace("3,1,", "1,2,")
    assert editor(TEXT).add_prisoner((2, 2)) == TEXT.replace("0,0", "2,2,\n0,0")
    assert editor(TEXT).remove_prisoner(0) == TEXT.replace("3,1,\n", "")


def test_resizing_keeps_each_cells_x_and_y():
    assert contents(editor(TEXT).resize(2, 3, Readings())) == [([[1, 2], [4, 5], [1, 1]], [])]
    assert contents(editor(TEXT).resize(4, 1, Readings(y_axis="up"))) == [([[4, 5, 6, 1]], [(3, 1)])]


@pytest.mark.parametrize("form", FORMS)
def test_edits_in_every_form_change_only_their_level(form):
    rng = Random(form)
    for seed in range(12):
        width, height, index = rng.randint(1, 4), rng.randint(1, 4), rng.randrange(3)
        source = FORMS[form](generate(Recipe(seed=seed, rows=height, columns=width, levels=3, prisoners=2)))
        before, edit = contents(source), editor(source, index)
        rows, (first, second) = before[index]
        x, y = place = rng.randint(1, width), rng.randint(1, height)
        painted = [row.copy() for row in rows]
        painted[y - 1][x - 1] = 1234
        inside = [(u, v) for u, v in (first, second) if u <= x and v <= y]
        for text, expected in [
            (edit.paint([(x - 1, y - 1)], 1234), (painted, [first, second])),
            (edit.add_prisoner(place), (rows, [first, second, place])),
            (edit.move_prisoner(1, place), (rows, [first, place])),
            (edit.remove_prisoner(0), (rows, [second])),
            (edit.resize(x, y, Readings()), ([row[:x] for row in rows[:y]], inside)),
        ]:
            assert contents(text) == [*before[:index], expected, *before[index + 1 :]]


def test_a_line_of_prisoners_may_grow_as_long_as_a_row():
    grown = editor("1\n1 6\n1 1 1 1 1 1\n1 1 0 0").add_prisoner((2, 1))
    assert contents(grown) == [([[1] * 6], [(1, 1), (2, 1)])]


@pytest.mark.parametrize(
    "change",
    [
        lambda edit: edit.paint([(0, 0)], -1),
        lambda edit: edit.paint([(0, 0)], 1.5),
        lambda edit: edit.paint([(0, 0)], 2**32),
        lambda edit: edit.add_prisoner((4, 1)),
        lambda edit: edit.move_prisoner(1, (1, 1)),
        lambda edit: edit.remove_prisoner(1),
        lambda edit: edit.resize(0, 1, Readings()),
        lambda edit: edit.resize(4001, 4000, Readings()),
    ],
)
def test_an_edit_that_would_break_the_input_is_refused(change):
    with pytest.raises(InputError):
        change(editor(TEXT))
