"""Times RPG Extreme and Any grid in-process, and prints Markdown: `python -m tests.bench.others`.

Each figure is CPU time from text to printed answer, the least of five runs.
"""

import time
from itertools import product
from string import ascii_lowercase

from pysolver.core.dice import Dice
from pysolver.puzzles import grid, rpg

ROUNDS = 5
SIDE = 512


def crowded_dungeon():
    """The most work within the judge's limits: a monster in every cell, and a won fight in every turn."""
    rows = ["@" + "&" * 99, *["&" * 100] * 98, "&" * 99 + "M"]
    commands = ("R" * 99 + "D" + "L" * 99 + "D") * 25
    places = list(product(range(1, 101), repeat=2))[1:]
    names = map("".join, product(ascii_lowercase, repeat=3))
    monsters = [f"{row} {column} {name} 1 1 1 1" for (row, column), name in zip(places, names, strict=False)]
    return "\n".join(["100 100", *rows, commands, *monsters]) + "\n"


def decimal_grid():
    dice = Dice(1)
    return "\n".join(" ".join(repr(dice.between(1, 10**9) / 7e8) for _ in range(SIDE)) for _ in range(SIDE))


def jobs():
    largest = rpg.generate(rpg.Recipe(seed=1, rows=100, columns=100, commands=5000))
    yield "RPG, generated 100×100 with 5,000 commands", "50 ms", rpg.solve_text, largest
    yield "RPG, 9,999 monsters and 5,000 fights", "50 ms", rpg.solve_text, crowded_dungeon()
    for commands in (100_000, 1_000_000):
        yield (
            f"RPG, {commands:,} commands",
            "in proportion",
            rpg.solve_text,
            f"1 3\n@.M\n{'RL' * (commands // 2)}\n1 3 a 1 1 1 1\n",
        )
    walled = grid.generate(grid.Recipe(seed=1, rows=SIDE, columns=SIDE))
    yield "Grid, 512×512, costs 1-9 and walls", "1 s", grid.solve_text, walled
    diagonals = grid.Query(diagonals=True)
    yield "The same with diagonals", "1 s", lambda text: grid.solve_text(text, diagonals), walled
    yield "Grid, 512×512 of 17-digit decimals", "1 s", grid.solve_text, decimal_grid()


def milliseconds(solve, text):
    start = time.process_time()
    solve(text)
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    print("| Job | Target | Measured |\n| --- | --- | --- |")
    for title, target, solve, text in jobs():
        print(f"| {title} | {target} | {min(milliseconds(solve, text) for _ in range(ROUNDS)):,.0f} ms |")
