"""Wrong programs, each `right.py` with one slip of the pen. They know nothing of the catalogue's code."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

RIGHT = Path(__file__).with_name("right.py").read_text()

# By the name that the judge should give them.
KNOWN = {
    "hr-cap": ("min(top, hp + 3)", "hp + 3"),
    "leftover-moves": ("Turns : {turns}", "Turns : {len(moves)}"),
    "trap-bump": (
        "            y, x = ny, nx\n",
        "            y, x = ny, nx\n        else:\n            continue\n",
    ),
    "dead-hero-drawn": ("if alive:", "if True:"),
    "negative-hp": ("= 0, False, f", "= hp, False, f"),
    "duplicate-accessory": (" and value not in rings", ""),
    "five-slots": ("len(rings) < 4", "len(rings) <= 4"),
    "re-not-consumed": ('rings.remove("RE")', "pass"),
    "re-monster-hp": ("boost, shield = 1, False", "things[y, x][3], boost, shield = its_hp, 1, False"),
    "re-starting-hp": ("= top, home", "= 20, home"),
    "co-all-fight": ("boost, shield = 1, False", "shield = False"),
    "co-omits-weapon": ("(att + weapon) * boost", "att * boost + weapon"),
    "co-doubles-damage": (
        "max(1, (att + weapon) * boost - its_dfn)",
        "max(1, att + weapon - its_dfn) * boost",
    ),
    "hu-blocks-to-zero": ("0 if shield", "1 if shield"),
    "hu-any-monster": ('tile == "M" and "HU"', '"HU"'),
    "ex-rounds-nearest": ("int(its_exp * 1.2)", "round(its_exp * 1.2)"),
    "level-no-refill": ("dfn + 2\n                    hp = top", "dfn + 2"),
    "level-needs-more": ("exp >= 5", "exp > 5"),
    "exp-carries-over": ("level + 1, 0,", "level + 1, exp - 5 * level,"),
    "level-old-max": ("dfn + 2\n                    hp = top", "dfn + 2\n                    hp = top - 5"),
    "monster-no-minimum": ("max(1, its_att", "max(0, its_att"),
    "monster-survives-zero": ("its_hp <= 0", "its_hp < 0"),
}

UNKNOWN = {
    "HR heals 2": ("hp + 3", "hp + 2"),
    "EX gives 1.25 times": ("* 1.2", "* 1.25"),
    "levels stop at 5": ("exp >= 5 * level", "level < 5 and exp >= 5 * level"),
    "HU blocks every blow": ("boost, shield = 1, False", "boost = 1"),
    "RE drops the weapon": ("hp, (y, x) = top, home", "hp, weapon, (y, x) = top, 0, home"),
    "RE returns to the corner": ("= top, home", "= top, (0, 0)"),
    "CU halves traps": ("rings else 5\n", 'rings else 2 if "CU" in rings else 5\n'),
    "one digit of armour": ("armour = int(value)", "armour = int(value[0])"),
    "a trap's blame outlasts a revival": (
        'rings.remove("RE")',
        'rings.remove("RE")\n            for thing in things.values():\n'
        '                thing[0] = killer if tile == "^" and thing[2:] else thing[0]',
    ),
    "names cut short": ("killer = things[y, x][0]", "killer = things[y, x][0][:9]"),
    "rows bound the columns": ("0 <= nx < m and", "0 <= nx < min(n, m) and"),
    "negative indexes wrap": ("0 <= ny < n and 0 <= nx < m", "ny < n and nx < m"),
    "a box is told by its third word": (
        "things[int(r) - 1, int(c) - 1] = rest",
        "things[int(r) - 1, int(c) - 1] = rest[:2] if rest[0] in ('W', 'O') else rest",
    ),
}


def slipped(*slips):
    source = RIGHT
    for old, new in slips:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def in_process(source):
    """The program as a function from input to output, which spares a process for each run."""
    names = {"__name__": "program"}
    exec(source, names)

    def run(text):
        with patch("sys.stdin", io.StringIO(text)), redirect_stdout(io.StringIO()) as printed:
            names["main"]()
        return printed.getvalue()

    return run
