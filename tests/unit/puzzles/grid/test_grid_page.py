import pytest

from pysolver.core.progress import unwatched
from pysolver.puzzles.grid import Query, solve_text
from pysolver.puzzles.grid.page.queries import GridPage
from tests.unit.puzzles.grid.texts import lines


def page(text, **options):
    return GridPage(lines(text), Query(**options), unwatched)


def test_a_route_has_its_path_clock_and_passes():
    route = page("1 1 1/9 0.5 9/9 1 9", via=("2,3",), to="3,1", count_entry=True).route(0)["route"]
    assert list(route["path"]) == [0, 1, 4, 7, 4, 1, 2]
    assert list(route["clock"]) == [1, 2, 2.5, 3.5, 4, 5, 6]
    assert (route["cost"], route["cells"], route["passes"]) == ("6", 5, [3])


def test_the_preview_of_a_letter_is_the_route_after_its_move():
    before = page("S57/3.G")
    for cell in (1, 2, 3, 4):
        assert before.preview(0, 1, cell) == page(before.move_letter(5, cell)).route(0)


@pytest.mark.parametrize(
    ("options", "repair"),
    [
        ({}, {"via": [], "from_": "2,1", "to": "2,2"}),
        ({"from_": "3,1", "to": "9,9", "via": ("1,1", "1,2")}, {"via": ["1,2"], "to": "2,2"}),
    ],
)
def test_misplaced_stops_leave_the_board_and_offer_a_repair(options, repair):
    text = "# 1 1/1 1 #"
    shown = page(text, **options)
    assert shown.summary()["problem"]["repair"] == repair
    assert (shown.route(0)["route"], list(shown.text())) == (None, [])
    assert solve_text(lines(text), Query(**options | repair | {"via": tuple(repair["via"])}))[0].isdigit()


def test_a_grid_of_walls_has_no_repair():
    assert page("###").summary()["problem"] == {"message": "the start 1,1 is on a wall", "repair": None}


def test_no_wall_is_painted_under_a_stop():
    assert page("1 2 3 4", via=("3,1",)).paint([0, 1, 2, 3], None) == "1 # 3 4"


def test_a_rewritten_text_drops_the_options_that_read_the_old_one():
    reply = page("123", packed="yes").paint([1], "20")
    assert (reply["text"], reply["options"]["packed"]) == ("1 20 3\n", None)


def test_scenarios_are_compared_with_their_published_lengths():
    scenarios = lines("0 m 4 2 0 0 1 1 1.41/0 m 4 2 0 0 1 1 2/0 m 4 2 0 0 3 0 0")
    rows = page("..#./..#.", scenarios=scenarios).rows(0, 20)["rows"]
    assert [(row["to"], row["agrees"]) for row in rows] == [("2,2", True), ("2,2", False), ("4,1", True)]


@pytest.mark.parametrize(("text", "is_maze"), [("S.#/..G", True), ("S2#/..G", False), ("1 0 #/1 1 1", False)])
def test_numbers_are_hidden_only_where_they_tell_nothing(text, is_maze):
    assert page(text).summary()["isMaze"] is is_maze


def test_notices_name_the_page_s_options_and_not_flags():
    assert (
        page("1 2/3 4").notices[1] == "Read line 1 as a row; if it is the size, set the header option to yes."
    )
