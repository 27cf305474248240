import json
from itertools import groupby, pairwise

from hypothesis import assume, given

from pysolver.puzzles.mikolaj import Event, Recipe, generate, solve, solve_text
from pysolver.puzzles.mikolaj.page import MikolajPage
from tests.support import cases, pysolver
from tests.unit.puzzles.mikolaj.scenes import SIDES, children, fields, left_out, scenes

playable = scenes("....bgw", most=6).filter(lambda text: not left_out(text))


def acts(text):
    return [(walker, list(events)) for walker, events in groupby(solve(text), key=lambda e: e.walker)]


def test_the_smallest_show():
    events = solve("...\n.g.\n...")
    assert [event[1:] for event in events if event.walker == "devil"] == [
        ("appear", 1, 3, "E"),
        ("move", 2, 3, "E"),
        ("move", 3, 3, "E"),
        ("move", 3, 2, "N"),
        ("sack", 3, 2, "W"),
        ("move", 2, 2, "W"),
        ("move", 1, 2, "W"),
        ("move", 1, 1, "N"),
        ("move", 2, 1, "E"),
        ("move", 3, 1, "E"),
        ("vanish", 3, 1, "E"),
    ]
    assert Event("mikolaj", "present", 2, 2, "E") in events


def test_the_contests_board_takes_149_moves_an_act():
    assert [len(line.split()[1]) for line in solve_text(generate(Recipe())).splitlines()[10:]] == [149] * 3


@given(playable)
def test_the_devil_and_the_angel_vanish_and_mikolaj_stops(text):
    assert [(walker, events[0].action, events[-1].action) for walker, events in acts(text)] == [
        ("devil", "appear", "vanish"),
        ("angel", "appear", "vanish"),
        ("mikolaj", "appear", "stop"),
    ]


@given(playable)
def test_a_walk_starts_bottom_left_and_enters_every_field_once(text):
    for _, events in acts(text):
        entered = [(event.x, event.y) for event in events if event.action in ("appear", "move")]
        assert entered[0] == (1, len(text.split()))
        assert sorted(entered) == sorted(fields(text))


@given(playable)
def test_walkers_go_one_field_the_way_they_face_and_stand_still_to_cast(text):
    for _, events in acts(text):
        for before, event in pairwise(events):
            moved = (event.x - before.x, event.y - before.y)
            assert moved == (SIDES[event.facing] if event.action == "move" else (0, 0))


@given(playable)
def test_each_child_is_sacked_once_and_freed_once_from_the_next_field(text):
    for (_, events), spell in zip(acts(text), ("sack", "free", "present"), strict=True):
        spells = [event for event in events[1:-1] if event.action != "move"]
        assert {event.action for event in spells} <= {spell}
        met = [(event.x, event.y) if spell == "present" else event.ahead for event in spells]
        assert sorted(met) == sorted(children(text))


@given(playable)
def test_the_text_is_the_final_board_and_the_moves(text):
    lines, events = solve_text(text).splitlines(), solve(text)
    presents = {event.ahead: "*" for event in events if event.action == "present"}
    assert fields("\n".join(lines[:-3])) == fields(text) | presents
    assert lines[-3:] == [
        f"{walker} {''.join(event.facing for event in act if event.action == 'move')}"
        for walker, act in acts(text)
    ]


@given(playable)
def test_the_page_gets_the_same_events(text):
    assume(children(text))
    sent = MikolajPage(text).summary()
    names, width = sent["names"], sent["width"]
    columns = zip(sent["walkers"], sent["actions"], sent["places"], sent["facings"], strict=True)
    assert [
        (names["walkers"][w], names["actions"][a], place % width + 1, place // width + 1, names["facings"][f])
        for w, a, place, f in columns
    ] == solve(text)


@cases("mikolaj")
def test_the_command_line_prints_the_stored_answer(case):
    assert pysolver("solve", "mikolaj", case).stdout == case.with_suffix(".out").read_text()


def test_json():
    text = "....\n.bW.\n...."
    show = json.loads(pysolver("solve", "mikolaj", "--json", stdin=text).stdout)
    assert [Event(**event) for event in show.pop("events")] == solve(text)
    assert show == {
        "rows": 3,
        "columns": 4,
        "children": [
            {"kind": "boy", "x": 2, "y": 2, "present": [2, 3]},
            {"kind": "wizard", "x": 3, "y": 2, "present": [4, 2]},
        ],
        "ending_seconds": 2,
    }
