"""Dungeons, results and traces as text."""

from pysolver.puzzles.rpg.events import Turn
from pysolver.puzzles.rpg.model import HERO, Dungeon, Gear, Hero, Item, Result
from pysolver.puzzles.rpg.narration import brief

FIELDS = ("Passed Turns", "LV", "HP", "ATT", "DEF", "EXP")


def input_text(dungeon: Dungeon) -> str:
    tiles = bytearray(dungeon.tiles)
    tiles[dungeon.start] = HERO
    records = [
        *((*dungeon.place(c), m.name, m.attack, m.defence, m.hp, m.exp) for c, m in dungeon.monsters.items()),
        *((*dungeon.place(cell), item_text(item)) for cell, item in dungeon.boxes.items()),
    ]
    lines = [f"{dungeon.height} {dungeon.width}", *dungeon.rows(tiles), dungeon.commands]
    return "\n".join([*lines, *(" ".join(map(str, record)) for record in records), ""])


def item_text(item: Item) -> str:
    return f"{item.kind[0].upper()} {item.bonus}" if isinstance(item, Gear) else f"O {item.code}"


def hero_fields(hero: Hero) -> dict[str, str]:
    return {
        "LV": f"{hero.level}",
        "HP": f"{hero.hp}/{hero.max_hp}",
        "ATT": f"{hero.attack}+{hero.weapon}",
        "DEF": f"{hero.defence}+{hero.armour}",
        "EXP": f"{hero.exp}/{hero.exp_needed}",
    }


def result_fields(result: Result) -> dict[str, str]:
    return {"Passed Turns": f"{result.turns}", **hero_fields(result.hero)}


def closing_line(result: Result) -> str:
    if result.outcome == "killed":
        return f"YOU HAVE BEEN KILLED BY {result.killer}.."
    return "YOU WIN!" if result.outcome == "won" else "Press any key to continue."


def result_text(result: Result) -> str:
    fields = (f"{label} : {value}" for label, value in result_fields(result).items())
    return "\n".join([*result.map, *fields, closing_line(result), ""])


def trace_line(turn: Turn) -> str:
    """The state comes first and the events after a `|`, so that `cut` leaves what a debug print has."""
    fields = " ".join(f"{label} {value}" for label, value in hero_fields(turn.hero).items())
    worn, happened = ",".join(turn.hero.accessories), ", ".join(map(brief, turn.events))
    return f"{turn.number} {turn.command} ({turn.row},{turn.column}) {fields} [{worn}] | {happened}\n"
