import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysolver.core.errors import InputError
from pysolver.puzzles.mikolaj.page import MikolajPage
from pysolver.puzzles.mikolaj.reader import read
from tests.unit.puzzles.mikolaj.scenes import framed, left_out, scenes


@pytest.mark.parametrize(
    ("typed", "edited"),
    [
        ("\n  ....\n  .B..  \n  ....\n\n", "\n  ....\n  .BG.  \n  ....\n\n"),
        (".,.,.,.\n.,b,.,.\n.,.,.,.", ".,.,.,.\n.,b,g,.\n.,.,.,."),
        ("….\n.…\n….", "….\n..g.\n…."),
        ("….\n….\n….", "….\n..g.\n…."),
    ],
)
def test_placing_keeps_the_rest_as_typed(typed, edited):
    assert MikolajPage(typed).place([6], "girl") == edited


def test_one_stroke_can_change_two_fields_of_an_ellipsis():
    assert MikolajPage("….\n….\n….").place([5, 6], "wizard") == "….\n.ww.\n…."


def test_removing_leaves_snow_alone():
    assert MikolajPage("….\n.Bg.\n….").remove([0, 1, 6]) == "….\n.B..\n…."


def test_a_stroke_skips_the_border_and_a_click_on_it_is_refused():
    page = MikolajPage(framed([".."]))
    assert page.place([4, 5, 6, 7], "boy") == framed(["bb"])
    with pytest.raises(InputError, match="nobody can stand on the border"):
        page.place([4], "boy")


def test_a_child_is_not_placed_where_another_would_lose_its_present():
    with pytest.raises(InputError, match="no room for a present beside the girl at 3,3"):
        MikolajPage(framed([".b.", "bgb", "..."])).place([17], "boy")


@given(scenes("...bg").filter(lambda text: not left_out(text)), st.data())
def test_an_edit_changes_one_field_and_leaves_a_valid_scene(text, data):
    scene = read(text).scene
    field = data.draw(st.sampled_from([f for f in range(len(scene.fields)) if not scene.on_border(f)]))
    at = field + field // scene.width
    placed, removed = text[:at] + "w" + text[at + 1 :], text[:at] + "." + text[at + 1 :]
    assert MikolajPage(text).remove([field]) == removed
    if left_out(placed):
        with pytest.raises(InputError, match="no room"):
            MikolajPage(text).place([field], "wizard")
    else:
        assert MikolajPage(text).place([field], "wizard") == placed
