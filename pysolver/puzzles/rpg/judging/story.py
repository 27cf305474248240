"""The right game in words, with a mark on the events behind the first thing that an output gets wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from types import UnionType

from pysolver.judge.catalogue import Story, StoryLine
from pysolver.puzzles.rpg.events import (
    BoxEvent,
    BoxRefused,
    BoxReplaced,
    BoxTaken,
    Bump,
    End,
    Event,
    Experience,
    Fight,
    Heal,
    LevelUp,
    Move,
    Revival,
    Trap,
    Turn,
)
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.checker import CLOSING, wrong_cells_in, wrong_values_in
from pysolver.puzzles.rpg.model import Accessory, Dungeon, Gear, Result
from pysolver.puzzles.rpg.narration import EFFECTS, event_sentences
from pysolver.puzzles.rpg.rules import SLOTS
from pysolver.puzzles.rpg.writer import result_fields

_MOST_TURNS = 16
_MAP = "the map"
_ON_THE_MAP = Move | Bump | Trap | BoxEvent | Fight | Revival
_ENDINGS = {
    "won": "The game ends when the boss falls, after its rewards. That turn counts, and no later one. "
    "The hero is drawn where the boss was, and the starting cell is floor.",
    "killed": "The game ends at once, and that turn counts. HP is 0, the hero is not drawn, and the killer, "
    "who stays on the map, is the one of this turn.",
    "unfinished": "Every command is a turn. A living hero is drawn, also on a trap.",
}


@dataclass(frozen=True)
class _Moment:
    turn: Turn
    event: Event
    place: tuple[int, int]
    """The hero's row and column, from 1."""


def story(dungeon: Dungeon, output: str) -> Story | None:
    """None if no value differs, as when only the layout is wrong."""
    game = Game(dungeon)
    moments = list(_moments(game))
    if not moments or not (difference := _first_difference(game.result(), output)):
        return None
    field, bears_on = difference
    marked = _marked(moments, bears_on, field)

    def distance(number: int) -> int:
        return min(abs(number - moment.turn.number) for moment in marked)

    shown = set(sorted(range(1, game.turn + 1), key=distance)[:_MOST_TURNS])
    lines = [
        StoryLine(
            moment.turn.number,
            " ".join(event_sentences(moment.event, moment.turn, len(dungeon.commands) - game.turn)),
            _rule(moment) if moment in marked else "",
        )
        for moment in moments
        if moment.turn.number in shown
    ]
    return Story(field, lines)


def _moments(game: Game) -> Iterator[_Moment]:
    place = game.dungeon.place(game.cell)
    for turn in game.turns():
        for event in turn.events:
            if isinstance(event, Move | Revival):
                place = event.row, event.column
            yield _Moment(turn, event, place)


def _marked(moments: list[_Moment], bears_on: Callable[[_Moment], bool], field: str) -> list[_Moment]:
    """The last event to decide the field. In a shrunk game, two more are there only because they matter."""
    backwards = moments[::-1]
    marked = list(islice(filter(bears_on, backwards), 1))
    if not marked or (field != _MAP and marked[0].turn is not moments[-1].turn):
        # The game stops where the difference first shows.
        marked.append(next(filter(_any_of(_ON_THE_MAP, LevelUp), backwards)))
    return marked + list(islice(filter(_meets_slot_rule, backwards), 1))


def _meets_slot_rule(moment: _Moment) -> bool:
    event, is_full = moment.event, len(moment.turn.hero.accessories) == SLOTS
    is_accessory = isinstance(event, BoxTaken) and isinstance(event.item, Accessory)
    return isinstance(event, BoxRefused) or (is_accessory and is_full)


def _first_difference(result: Result, output: str) -> tuple[str, Callable[[_Moment], bool]] | None:
    """Its name, and the test for an event that decides it."""
    values = wrong_values_in(result, output)
    ends_otherwise = CLOSING in values and result.outcome != "unfinished"
    if cells := list(wrong_cells_in(result, output)):
        if not values and result.outcome != "unfinished" and all("@" in cell[2:] for cell in cells):
            return _MAP, _any_of(End)
        places = {(row + 1, column + 1) for row, column, _, _ in cells}
        return _MAP, lambda moment: moment.place in places and isinstance(moment.event, _ON_THE_MAP)
    if not values:
        return None
    field, printed = next(iter(values.items()))
    right = result_fields(result).get(field, "")
    if field in ("ATT", "DEF") and printed.endswith("+" + right.partition("+")[2]):
        return field, _any_of(LevelUp)
    if field in ("ATT", "DEF"):
        kind = "weapon" if field == "ATT" else "armour"
        return field, lambda moment: isinstance(moment.event, BoxEvent) and moment.event.item.kind == kind
    if field == "HP" and result.outcome == "killed" and not ends_otherwise:
        return field, _any_of(End)
    if field == "HP":
        return field, _any_of(Trap, Fight, Heal, LevelUp, Revival)
    if field in ("LV", "EXP"):
        return field, _any_of(Experience, LevelUp)
    if field == CLOSING:
        return "the last line", _any_of(End)
    if result.outcome == "unfinished" and CLOSING not in values:
        return field, _any_of(Bump, Revival) if printed != str(result.turns + 1) else _any_of(End)
    return field, _any_of(Trap, Fight) if CLOSING in values else _any_of(End)


def _any_of(*kinds: type | UnionType) -> Callable[[_Moment], bool]:
    return lambda moment: isinstance(moment.event, kinds)


def _rule(moment: _Moment) -> str:
    event, worn = moment.event, moment.turn.hero.accessories
    match event:
        case Move():
            return "The hero moves one cell, unless a wall or the edge is there. The starting cell is floor."
        case Bump():
            return "A blocked move is a turn. The hero stays, and the cell takes effect again."
        case Trap():
            return (
                "A trap takes 5 HP whatever the defence, or 1 with DX, also after a blocked move. "
                "It stays, and it kills at 0 HP."
            )
        case BoxTaken(item=Gear()) | BoxReplaced():
            return "New gear replaces the old, even a better one, and is never lost. The box becomes floor."
        case BoxTaken(item=Accessory()) | BoxRefused():
            return "An accessory is worn if fewer than four are, and none has its code. The box always goes."
        case Fight():
            codes = ["CO", "DX"][: event.factor - 1] + ["HU"] * (event.taken.first == 0)
            return (
                "Blows alternate, the hero's first, each max(1, attack − defence), until one side is at 0 or "
                "less. A beaten monster becomes floor."
            ) + "".join(f" {code} {effect}." for code, effect in EFFECTS.items() if code in codes)
        case Heal():
            return f"{event.accessory} {EFFECTS[event.accessory]}. HP never passes its maximum."
        case Experience() | LevelUp():
            return (
                "At 5 × the level in EXP the hero gains one level: EXP restarts at 0, max HP grows by 5, "
                "base attack and defence by 2, and HP refills. The boss gives EXP too."
            ) + f" EX {EFFECTS['EX']}." * ("EX" in worn)
        case Revival():
            return (
                "RE is spent on any death, and frees its slot. The hero is back on the starting cell with "
                "full HP, the opponent has full HP too, and nothing else changes."
            )
    return _ENDINGS[event.outcome] if isinstance(event, End) else ""
