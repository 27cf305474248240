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


CASES = "2/2 3/S.#/..G/1 2/S G"


def test_each_case_has_its_board_and_its_route():
    shown = page(CASES)
    assert [(shown.board(case)["width"], shown.route(case)["route"]["cost"]) for case in (0, 1)] == [
        (3, "2"),
        (2, "0"),
    ]
    assert shown.summary()["cases"] == 2


def test_an_edit_of_one_case_keeps_the_others():
    assert page(CASES).move_letter(1, 0, trip=1) == lines("2/2 3/S.#/..G/1 2/G S")
    assert page(CASES).resize(3, 1, trip=1) == lines("2/2 3/S.#/..G/1 3/S G 1")
    assert page(CASES).paint([1], "12") == lines("2/2 x 3/S 12 #/1 1 G/1 x 2/S G/")


def test_a_stop_that_one_case_lacks_is_told_on_every_board():
    shown = page(CASES, via=("2,2",))
    assert shown.summary()["problem"]["message"].startswith("in case 2, the via point 2,2 is outside")
    assert shown.summary()["problem"]["repair"]["via"] is None
    assert (shown.route(0)["route"]["cost"], shown.route(1)["route"], list(shown.text())) == ("2", None, [])
