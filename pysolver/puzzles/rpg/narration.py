"""Events in words: a few for the trace, and whole sentences for the page's log."""

from collections.abc import Iterator

from pysolver.core.text import counted
from pysolver.puzzles.rpg.events import (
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
from pysolver.puzzles.rpg.model import Accessory, Code, Item, Monster

EFFECTS: dict[Code, str] = {
    "HR": "heals 3 HP after each won fight",
    "RE": "revives the hero once, on the starting cell",
    "CO": "doubles the attack of each fight's first blow",
    "EX": "gives 1.2 times the EXP, rounded down",
    "DX": "makes traps cost 1 HP, and CO triple",
    "HU": "refills HP before the boss, and blocks its first blow",
    "CU": "takes a slot and does nothing",
}
_DIRECTIONS = {"L": "left", "R": "right", "U": "up", "D": "down"}


def item_name(item: Item) -> str:
    return item.code if isinstance(item, Accessory) else f"{item.kind} +{item.bonus}"


def item_words(item: Item) -> str:
    return f"{item.code}, which {EFFECTS[item.code]}" if isinstance(item, Accessory) else item_name(item)


def monster_words(monster: Monster, boss: bool) -> str:
    numbers = f"attack {monster.attack}, defence {monster.defence}, HP {monster.hp}, EXP {monster.exp}"
    return f"{monster.name}{', the boss' if boss else ''} ({numbers})"


def brief(event: Event) -> str:
    match event:
        case Move():
            return "move"
        case Bump():
            return f"bump {event.obstacle}"
        case Trap():
            return f"trap -{event.damage}"
        case BoxTaken():
            return f"take {item_name(event.item)}"
        case BoxReplaced():
            return f"take {item_name(event.item)} for +{event.old_bonus}"
        case BoxRefused():
            return f"refuse {item_name(event.item)} ({event.reason})"
        case Fight():
            cost = f" -{event.taken.total}" if event.taken.total else ""
            return f"{'beat' if event.won else 'lose to'} {event.monster.name}{cost}"
        case Heal():
            return f"{event.accessory} +{event.amount}"
        case Experience():
            return f"EXP +{event.gained}"
        case LevelUp():
            return "level up"
        case Revival():
            return "revive"
        case End():
            return f"end ({event.outcome})"


def sentences(turn: Turn, unused_commands: int) -> Iterator[str]:
    """`unused_commands` is how many follow this turn, which matters only if the game ends here."""
    for event in turn.events:
        yield from event_sentences(event, turn, unused_commands)


def event_sentences(event: Event, turn: Turn, unused_commands: int) -> Iterator[str]:
    if isinstance(event, Fight):
        yield from _fight(event)
    elif isinstance(event, End):
        yield _end(event, unused_commands)
    else:
        yield _sentence(event, turn)


def _sentence(event: Event, turn: Turn) -> str:
    hero, direction = turn.hero, _DIRECTIONS[turn.command]
    match event:
        case Move():
            return f"Moves {direction} to row {event.row}, column {event.column}."
        case Bump():
            obstacle = "A wall" if event.obstacle == "wall" else "The edge"
            return f"{obstacle} blocks the move {direction}; the turn still counts."
        case Trap():
            trap = "The hero is still on the trap, which" if isinstance(turn.events[0], Bump) else "A trap"
            eased = " thanks to DX" if "DX" in hero.accessories else ""
            return f"{trap} takes {event.damage} HP{eased}, leaving {event.hp}."
        case BoxTaken():
            return f"The box holds {item_words(event.item)}."
        case BoxReplaced():
            worse = ", although that was better" if event.old_bonus > event.item.bonus else ""
            return f"The box holds {item_name(event.item)}. It replaces the +{event.old_bonus}{worse}."
        case BoxRefused():
            why = "one is already worn" if event.reason == "duplicate" else "all four slots are full"
            return f"The box holds {item_name(event.item)}, but {why}. It is lost, and so is the box."
        case Heal() if not event.amount:
            return f"{event.accessory} has nothing to heal: HP is full."
        case Heal():
            when = "before" if event.accessory == "HU" else "after"
            return f"{event.accessory} heals {event.amount} HP {when} the fight, to {event.hp}."
        case Experience():
            boosted = f" (EX: 1.2 × {event.worth}, rounded down)" if "EX" in hero.accessories else ""
            return f"Gains {event.gained} EXP{boosted}, and has {event.exp}."
        case LevelUp():
            return (
                f"Reaches level {event.level}: HP refills to {event.hp}, base attack and defence "
                f"are {hero.attack}, and EXP restarts at 0."
            )
        case Revival():
            return (
                f"RE is spent: the hero revives with {event.hp} HP on the starting cell, "
                f"row {event.row}, column {event.column}."
            )
    return brief(event)


def _sum(attack: int, defence: int, damage: int, factor: int = 1) -> str:
    terms = f"{factor} × {attack} − {defence}" if factor > 1 else f"{attack} − {defence}"
    if factor * attack - defence == damage:
        return f"{terms} = {damage}"
    return f"max(1, {terms}) = {damage}"


def _fight(fight: Fight) -> Iterator[str]:
    monster, dealt, taken = fight.monster, fight.dealt, fight.taken
    yield f"Fights {monster_words(monster, fight.boss)}."
    boosted, blocked = fight.factor > 1, taken.first == 0
    if boosted:
        boost = "CO doubles" if fight.factor == 2 else "CO with DX triples"
        yield f"{boost} the first blow: {_sum(fight.attack, monster.defence, dealt.first, fight.factor)}."
    if dealt.count > boosted:
        times = counted(dealt.count - boosted, "more blow" if boosted else "blow")
        yield f"The hero strikes {times} of {_sum(fight.attack, monster.defence, dealt.later)}."
    if blocked and taken.count:
        yield "HU blocks the boss's first blow: it does 0."
    if taken.count > blocked:
        times = counted(taken.count - blocked, "more blow" if blocked else "blow")
        yield f"{monster.name} strikes {times} of {_sum(monster.attack, fight.defence, taken.later)}."
    if not fight.won:
        yield f"The hero falls, with {monster.name} at {monster.hp - dealt.total} HP."
    elif taken.count:
        yield f"{monster.name} falls. The hero lost {taken.total} HP, leaving {fight.hp}."
    else:
        yield f"{monster.name} falls before it can strike."


def _end(end: End, unused_commands: int) -> str:
    if end.outcome == "unfinished":
        return "The commands have run out."
    ending = "The boss is beaten: the game is won" if end.outcome == "won" else f"Killed by {end.killer}"
    return (
        f"{ending}, with {counted(unused_commands, 'command')} unused." if unused_commands else f"{ending}."
    )
