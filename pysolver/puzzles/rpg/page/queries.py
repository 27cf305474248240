"""What the page asks about an RPG Extreme input. Cells travel as indexes, row by row."""

from array import array
from bisect import bisect_right
from copy import copy
from itertools import islice
from typing import get_args

from pysolver.core.progress import Progress
from pysolver.puzzles.rpg.events import Bump, End, Event, Fight, LevelUp, Move, Revival, Trap, Turn
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.model import BOSS, JUDGE_SIDE, Printing, Result
from pysolver.puzzles.rpg.narration import EFFECTS, brief, item_words, monster_words, sentences
from pysolver.puzzles.rpg.page.replies import Differences, Entry, Kind, Summary
from pysolver.puzzles.rpg.reader import symbol_offset
from pysolver.puzzles.rpg.report import RpgReport
from pysolver.puzzles.rpg.rules import SLOTS
from pysolver.puzzles.rpg.writer import item_text

KINDS: tuple[Kind, ...] = get_args(Kind)
_RANKS = {Move: 0, Bump: 1, Trap: 3, Fight: 4, LevelUp: 5, Revival: 6, End: 7}
_REPORT_EVERY = 1 << 14
_FULL = 255
_MOST_LABELS = JUDGE_SIDE**2
_MOST_MARKED = 2000


class RpgPage(RpgReport):
    """Plays once and keeps a few bytes a turn, from which any stretch can be played again at once."""

    def __init__(self, source: str | bytes, printing: Printing, progress: Progress) -> None:
        super().__init__(source, printing, progress)
        game = self._game = Game(self._dungeon)
        self._path, self._kinds, self._health = array("i", [game.cell]), bytearray(1), bytearray([_FULL])
        self._heroes, self._hero_turns = [copy(game.hero)], array("i", [0])
        self._falls: list[tuple[int, int]] = []
        for events in game.play():
            self._record(events)
            if not game.turn % _REPORT_EVERY:
                progress(game.turn / len(self._dungeon.commands))

    def _record(self, events: list[Event]) -> None:
        game = self._game
        if len(events) == 1:
            self._kinds.append(_RANKS[type(events[0])])
        else:
            self._kinds.append(max(_RANKS.get(type(event), KINDS.index("box")) for event in events))
            self._heroes.append(copy(game.hero))
            self._hero_turns.append(game.turn)
            if any(isinstance(event, Revival) for event in events):
                step, cell = events[0], self._path[-1]
                if isinstance(step, Move):
                    cell = self._dungeon.cell(step.row, step.column)
                self._falls.append((game.turn, cell))
        self._path.append(game.cell)
        self._health.append(_FULL * game.hero.hp // game.hero.max_hp)

    def _result(self) -> Result:
        return self._game.result()

    def summary(self) -> Summary:
        dungeon, game = self._dungeon, self._game
        return {
            "width": dungeon.width,
            "height": dungeon.height,
            "tiles": dungeon.tiles,
            "path": self._path,
            "kinds": self._kinds,
            "kindNames": KINDS,
            "health": self._health,
            "played": dungeon.commands[: game.turn],
            "labels": self._labels(),
            "opening": self._opening(),
            "falls": self._falls,
            "clearedCells": array("i", game.cleared),
            "clearedTurns": array("i", game.cleared.values()),
            "commands": len(dungeon.commands),
            "outcome": game.outcome,
            "killer": game.killer,
            "slots": SLOTS,
            "effects": EFFECTS,
        }

    def _labels(self) -> list[tuple[int, str]]:
        monsters, boxes = self._dungeon.monsters, self._dungeon.boxes
        if len(monsters) + len(boxes) > _MOST_LABELS:
            return []
        names = [(cell, monster.name) for cell, monster in monsters.items()]
        return names + [(cell, item_text(item).removeprefix("O ")) for cell, item in boxes.items()]

    def turns(self, start: int, stop: int) -> list[Entry]:
        """The hero and the log from turn `start` to just before `stop`. Turn 0 is the state before any."""
        stretch = [self._opening()] if start == 0 else []
        played = max(0, start - 1)
        if played < self._game.turn:
            turns = self._resumed(played, stop).turns()
            stretch += map(self._entry, islice(turns, max(0, stop - played - 1)))
        return stretch

    def _opening(self) -> Entry:
        row, column = self._dungeon.place(self._dungeon.start)
        log = [f"The hero starts at row {row}, column {column}."]
        return {"turn": 0, "command": "", "hero": self._heroes[0], "brief": "start", "log": log}

    def _entry(self, turn: Turn) -> Entry:
        log = list(sentences(turn, len(self._dungeon.commands) - turn.number))
        short = ", ".join(brief(event) for event in turn.events if not isinstance(event, Move)) or "move"
        return {"turn": turn.number, "command": turn.command, "hero": turn.hero, "brief": short, "log": log}

    def _resumed(self, turn: int, stop: int) -> Game:
        """The game after `turn`, knowing only those cleared cells that the hero is on before `stop`."""
        game, cleared = Game(self._dungeon), self._game.cleared
        game.turn, game.cell = turn, self._path[turn]
        game.hero = copy(self._heroes[bisect_right(self._hero_turns, turn) - 1])
        game.cleared = {c: cleared[c] for c in self._path[turn:stop] if cleared.get(c, stop) <= turn}
        return game

    def contents(self, cell: int) -> str | None:
        """What a monster's or box's cell held at the start, in words."""
        dungeon = self._dungeon
        if cell in dungeon.monsters:
            return monster_words(dungeon.monsters[cell], dungeon.tiles[cell] == BOSS)
        return f"Box with {item_words(dungeon.boxes[cell])}" if cell in dungeon.boxes else None

    def differences(self, output: str) -> Differences:
        """What is wrong with a pasted output, and the symbol that it has in each wrong cell."""
        # Here, so that the first result does not wait for the catalogue to load.
        from pysolver.puzzles.rpg.judging.checker import check, wrong_cells_in

        result, width = self._result(), self._dungeon.width
        wrong = islice(wrong_cells_in(result, output), _MOST_MARKED)
        cells = [(row * width + column, printed) for row, column, _, printed in wrong]
        return {"findings": check(result, output).findings, "cells": cells}

    def play(self, turn: int, command: str) -> str:
        """The input with `command` in place of all that follow `turn`. The rest stays as it was typed."""
        text, span = self._reading.text, self._reading.commands
        kept = span.text[: symbol_offset(span, turn) - span.start].rstrip()
        return text[: span.start] + (kept if span.text else "\n") + command + text[span.end :]
