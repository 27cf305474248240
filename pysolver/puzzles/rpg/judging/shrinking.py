"""Inputs one step simpler than a given one, all within the judge's limits."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from pysolver.puzzles.rpg.events import Move
from pysolver.puzzles.rpg.game import Game
from pysolver.puzzles.rpg.judging.dungeon_parts import Thing, assemble, short_name, things_in
from pysolver.puzzles.rpg.judging.shrinking_map import encounters, restaged
from pysolver.puzzles.rpg.model import BOSS, MONSTER, WALL, Accessory, Dungeon, Gear, Monster

_MOST_PIECES = 32
_MOST_TUNED = 40


def smaller(dungeon: Dungeon) -> Iterator[Dungeon]:
    steps = (_endings, _retold, _cropped, _fewer_commands, _later_starts, _fewer_things, _plainer_things)
    offers = chain.from_iterable(step(dungeon) for step in steps)
    return (offer for offer in offers if offer.commands)


def weight(dungeon: Dungeon) -> tuple[int, ...]:
    monsters, boxes = dungeon.monsters.values(), dungeon.boxes.values()
    return (
        len(dungeon.tiles),
        len(dungeon.tiles) - dungeon.tiles.count(b"."),
        len(dungeon.commands),
        sum(m.attack + m.defence + m.hp + m.exp for m in monsters)
        + sum(item.bonus if isinstance(item, Gear) else item.code != "CU" for item in boxes),
        sum(len(monster.name) for monster in monsters),
    )


def _pieces(length: int) -> Iterator[range]:
    """Halves, then quarters and so on, each from the end. Fine cuts wait until the whole is short."""
    size = length
    while size > 1 and length <= size * _MOST_PIECES // 2:
        size = (size + 1) // 2
        yield from (range(max(0, stop - size), stop) for stop in range(length, 0, -size))
    if length == 1:
        yield range(1)


def _with(dungeon: Dungeon, things: Mapping[int, Thing]) -> Dungeon:
    return assemble(dungeon.height, dungeon.width, dungeon.start, things, dungeon.commands)


def _steps(dungeon: Dungeon) -> list[tuple[int, int]]:
    """For each turn, the cell that it starts on and the one that it reaches, before any revival."""
    game, steps, cell = Game(dungeon), [], dungeon.start
    for step, *_ in game.play():
        steps.append((cell, dungeon.cell(step.row, step.column) if isinstance(step, Move) else cell))
        cell = game.cell
    return steps


def _endings(dungeon: Dungeon) -> Iterator[Dungeon]:
    turns = Game(dungeon).finish().turns
    for length in (turns // 16, turns // 4, turns // 2, turns * 3 // 4, turns, turns + 1):
        yield replace(dungeon, commands=dungeon.commands[:length])


def _retold(dungeon: Dungeon) -> Iterator[Dungeon]:
    story = encounters(dungeon)
    yield from restaged(dungeon, story)
    if len(story) > _MOST_PIECES * 8:
        return
    for piece in _pieces(len(story)):
        yield from restaged(dungeon, story[: piece.start] + story[piece.stop :])
    # A hero who loses a level or some gear would die early, unless the monsters are made weak too.
    for piece in _pieces(len(story)):
        kept = story[: piece.start] + story[piece.stop :]
        yield from restaged(dungeon, [*(e._replace(thing=_weak(e.thing)) for e in kept[:-1]), *kept[-1:]])


def _weak(thing: Thing) -> Thing:
    held = thing.content
    return Thing(thing.tile, replace(held, attack=1, defence=1, hp=1)) if isinstance(held, Monster) else thing


def _cropped(dungeon: Dungeon) -> Iterator[Dungeon]:
    width, steps = dungeon.width, _steps(dungeon)
    rows, columns = range(dungeon.height), range(width)
    visited = {dungeon.start, *(cell for _, cell in steps)}
    for margin in (0, 1):
        near_rows = {cell // width + offset for cell in visited for offset in (-margin, 0, margin)}
        near_columns = {cell % width + offset for cell in visited for offset in (-margin, 0, margin)}
        kept = [row for row in rows if row in near_rows], [c for c in columns if c in near_columns]
        yield from _part(dungeon, *kept, dungeon.commands, visited)
    for piece in _pieces(dungeon.height):
        skipped = {n for n, (a, b) in enumerate(steps) if b // width in piece and a // width != b // width}
        for commands in dict.fromkeys((_without(dungeon.commands, skipped), dungeon.commands)):
            yield from _part(dungeon, [r for r in rows if r not in piece], list(columns), commands, visited)
    for piece in _pieces(width):
        skipped = {n for n, (a, b) in enumerate(steps) if b % width in piece and a % width != b % width}
        for commands in dict.fromkeys((_without(dungeon.commands, skipped), dungeon.commands)):
            yield from _part(dungeon, list(rows), [c for c in columns if c not in piece], commands, visited)


def _without(commands: str, skipped: set[int] | range) -> str:
    return "".join(command for turn, command in enumerate(commands) if turn not in skipped)


def _part(
    dungeon: Dungeon, rows: list[int], columns: list[int], commands: str, visited: set[int]
) -> Iterator[Dungeon]:
    """Only these rows and columns. A boss that is cut off moves out of the way, or takes a monster's role."""
    old_cells = [row * dungeon.width + column for row in rows for column in columns]
    new_cell = {old: new for new, old in enumerate(old_cells)}
    if dungeon.start not in new_cell:
        return
    before = things_in(dungeon)
    things = {new_cell[old]: thing for old, thing in before.items() if old in new_cell}
    boss_cell = dungeon.tiles.index(BOSS)
    if boss_cell not in new_cell:
        spare = [new_cell[old] for old in old_cells if old not in visited]
        monsters = [cell for cell, thing in things.items() if thing.tile == MONSTER]
        if spare:
            things[min(spare, key=lambda cell: things.get(cell) == Thing(WALL))] = before[boss_cell]
        elif monsters:
            things[monsters[-1]] = things[monsters[-1]]._replace(tile=BOSS)
        else:
            return
    yield assemble(len(rows), len(columns), new_cell[dungeon.start], things, commands)


def _fewer_commands(dungeon: Dungeon) -> Iterator[Dungeon]:
    commands, steps = dungeon.commands, _steps(dungeon)
    loops = [
        range(first, last + 1)
        for first in range(min(len(steps), _MOST_PIECES))
        for last in range(first + 1, min(len(steps), first + 8))
        if steps[first][0] == steps[last][1]
    ]
    for piece in chain(_pieces(len(commands)), loops[:_MOST_PIECES]):
        yield replace(dungeon, commands=_without(commands, piece))


def _later_starts(dungeon: Dungeon) -> Iterator[Dungeon]:
    steps, things = _steps(dungeon), things_in(dungeon)
    for turn in dict.fromkeys((len(steps) - 1, len(steps) * 3 // 4, len(steps) // 2, 2, 1)):
        if 0 < turn < len(steps) and dungeon.tiles[start := steps[turn][0]] != BOSS:
            others = {cell: thing for cell, thing in things.items() if cell != start}
            yield assemble(dungeon.height, dungeon.width, start, others, dungeon.commands[turn:])


def _fewer_things(dungeon: Dungeon) -> Iterator[Dungeon]:
    things, visited = things_in(dungeon), {cell for _, cell in _steps(dungeon)}
    yield _with(dungeon, {c: t for c, t in things.items() if c in visited or t.tile in (BOSS, WALL)})
    removable = sorted(cell for cell, thing in things.items() if thing.tile != BOSS)
    for piece in _pieces(len(removable)):
        gone = set(removable[piece.start : piece.stop])
        yield _with(dungeon, {cell: thing for cell, thing in things.items() if cell not in gone})


def _plainer_things(dungeon: Dungeon) -> Iterator[Dungeon]:
    things = things_in(dungeon)
    monsters = enumerate(dungeon.monsters.items())
    renamed = {cell: replace(monster, name=short_name(number)) for number, (cell, monster) in monsters}
    yield replace(dungeon, monsters=renamed)
    yield _with(dungeon, {cell: _weak(thing) for cell, thing in things.items()})
    if len(things) <= _MOST_TUNED:
        for cell, thing in things.items():
            for content in _plainer(thing.content):
                yield _with(dungeon, things | {cell: Thing(thing.tile, content)})


def _plainer(content: Monster | Gear | Accessory | None) -> Iterator[Monster | Gear | Accessory]:
    match content:
        case Monster():
            yield Monster(content.name, 1, 1, 1, 1)
            yield from (replace(content, attack=less) for less in _lesser(content.attack))
            yield from (replace(content, defence=less) for less in _lesser(content.defence))
            yield from (replace(content, hp=less) for less in _lesser(content.hp))
            yield from (replace(content, exp=less) for less in _lesser(content.exp))
        case Gear():
            yield from (Gear(content.kind, less) for less in _lesser(content.bonus))
        case Accessory():
            yield Accessory("CU")


def _lesser(number: int) -> list[int]:
    return sorted({less for less in (1, 2, number // 2, number - 2, number - 1) if 0 < less < number})
