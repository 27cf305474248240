"""Small working problems in the flat form, one for each common shape of input, for a user to edit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class _Starter:
    task: str
    sample: tuple[str, str]
    right: str
    slip: tuple[str, str]
    """What to replace in the right program to get the wrong one."""
    generator: str
    validator: str


_GENERATOR = """\
# Prints one input. The same seed must give the same text.
import random
import sys

random.seed(int(sys.argv[1]))
"""
_VALIDATOR = '''\
# Ends with status 0 if the input is legal. Be strict: a shrunk input is any text that passes here.
import sys

lines = iter(sys.stdin.read().splitlines())


def numbers(count, low, high):
    """The next line, which must be `count` whole numbers from `low` to `high`."""
    values = [int(word) for word in next(lines).split()]
    assert len(values) == count, f"expected {count} numbers"
    assert all(low <= value <= high for value in values), f"expected numbers from {low} to {high}"
    return values


BODY
assert next(lines, None) is None, "there are lines after the end"
'''
_EXPLANATION = """\
# A problem to edit

{task}

| File | What it does |
| --- | --- |
| `correct.py` | A right program. A slow and simple one is best |
| `generator.py` | Prints one input for a seed |
| `validator.py` | Says whether an input is legal, so that a failing one can be shrunk |
| `rejected.py` | A wrong program, which the tests must catch |
| `sample.in`, `sample.out` | A fixed test. Add more, or delete it |

Any of the programs may be in another language, such as `correct.cpp`. If several answers can be right, add a
`checker.py`: it is called with INPUT OUTPUT ANSWER, and ends with 0 to accept and 1 to refuse.

```sh
pysolver verify .                   # checks the problem itself
pysolver stress . -- rejected.py    # finds a tiny input on which a program fails
pysolver grade . class.zip          # marks a class
```
"""

STARTERS = {
    "array": _Starter(
        "The input is n, then n whole numbers. Print the largest sum of one or more neighbouring numbers.",
        ("5\n2 -3 4 -1 2\n", "5\n"),
        """\
n = int(input())
numbers = list(map(int, input().split()))
best = numbers[0]
ending_here = 0
for number in numbers:
    ending_here = max(number, ending_here + number)
    best = max(best, ending_here)
print(best)
""",
        ("best = numbers[0]", "best = 0"),
        """\
n = random.randint(1, 40)
high = random.choice([-1, 20, 100])
print(n)
print(*[random.randint(-100, high) for _ in range(n)])
""",
        "(n,) = numbers(1, 1, 100_000)\nnumbers(n, -100, 100)",
    ),
    "grid": _Starter(
        "The input is the numbers of rows and columns, then a grid of `.` and `#`. Print the number of "
        "islands: groups of `#` that are joined by their sides.",
        ("2 3\n#.#\n#..\n", "2\n"),
        """\
rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
land = {(r, c) for r in range(rows) for c in range(columns) if grid[r][c] == "#"}
islands = 0
while land:
    islands += 1
    waiting = [min(land)]
    land.remove(waiting[0])
    for r, c in waiting:
        for near in (r + 1, c), (r, c + 1), (r, c - 1), (r - 1, c):
            if near in land:
                land.remove(near)
                waiting.append(near)
print(islands)
""",
        ("(r - 1, c):", "(r + 1, c):"),
        """\
rows, columns = random.randint(1, 20), random.randint(1, 20)
print(rows, columns)
for _ in range(rows):
    print("".join(random.choice(".#") for _ in range(columns)))
""",
        """\
rows, columns = numbers(2, 1, 1000)
for _ in range(rows):
    row = next(lines)
    assert len(row) == columns and set(row) <= set(".#"), "expected a row of . and #\"""",
    ),
    "graph": _Starter(
        "The input is n and m, then m two-way roads: two towns from 1 to n, and a length. Print the "
        "length of the shortest way from town 1 to town n, or -1.",
        ("3 2\n1 2 4\n2 3 5\n", "9\n"),
        """\
n, m = map(int, input().split())
roads = [list(map(int, input().split())) for _ in range(m)]
far = float("inf")
distance = [far] * (n + 1)
distance[1] = 0
for _ in range(n):
    for a, b, length in roads:
        distance[b] = min(distance[b], distance[a] + length)
        distance[a] = min(distance[a], distance[b] + length)
print(-1 if distance[n] == far else distance[n])
""",
        ("distance[b] + length)", "distance[a] + length)"),
        """\
n, m = random.randint(2, 20), random.randint(1, 40)
print(n, m)
for _ in range(m):
    print(*random.sample(range(1, n + 1), 2), random.randint(1, 100))
""",
        """\
n, m = numbers(2, 1, 1000)
for _ in range(m):
    a, b, length = numbers(3, 1, 1000)
    assert a != b and max(a, b) <= n, "a road joins two different towns\"""",
    ),
    "cases": _Starter(
        "The input is the number of cases. Each is n, then n whole numbers. For each, print the length "
        "of its longest stretch of strictly rising numbers.",
        ("2\n3\n1 5 2\n1\n7\n", "2\n1\n"),
        """\
for _ in range(int(input())):
    n = int(input())
    numbers = list(map(int, input().split()))
    best = length = 1
    for i in range(1, n):
        length = length + 1 if numbers[i] > numbers[i - 1] else 1
        best = max(best, length)
    print(best)
""",
        ("numbers[i] > numbers", "numbers[i] >= numbers"),
        """\
cases = random.randint(1, 10)
print(cases)
for _ in range(cases):
    n = random.randint(1, 20)
    print(n)
    print(*[random.randint(1, 30) for _ in range(n)])
""",
        """\
(cases,) = numbers(1, 1, 100)
for _ in range(cases):
    (n,) = numbers(1, 1, 1000)
    numbers(n, 1, 1000)""",
    ),
}


def starter_files(shape: str) -> dict[str, str]:
    starter = STARTERS[shape]
    return {
        "README.md": _EXPLANATION.format(task=starter.task),
        "correct.py": starter.right,
        "generator.py": _GENERATOR + starter.generator,
        "validator.py": _VALIDATOR.replace("BODY", starter.validator),
        "rejected.py": starter.right.replace(*starter.slip),
        "sample.in": starter.sample[0],
        "sample.out": starter.sample[1],
    }
