"""Slow, obvious versions of the searches. They share no code with the real ones."""

from math import inf, sqrt

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
SLANTS = {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}


def cells_of(rows):
    """The cost of each cell that is no wall. A wall is None."""
    return {(x, y): cost for y, row in enumerate(rows) for x, cost in enumerate(row) if cost is not None}


def step(costs, cell, move):
    """The cell that a move enters, and what that costs. Fails on a move that is not allowed."""
    (x, y), (dx, dy) = cell, (STEPS | SLANTS)[move]
    if not {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= costs.keys():
        raise KeyError(f"{move} from {cell} is blocked")
    return (x + dx, y + dy), costs[x + dx, y + dy] * (sqrt(2) if dx and dy else 1)


def cheapest(rows, source, diagonals=False):
    """Bellman and Ford's way: improves every step until none improves."""
    costs, edges = cells_of(rows), []
    for cell in costs:
        for move in STEPS | SLANTS if diagonals else STEPS:
            try:
                edges.append((cell, *step(costs, cell, move)))
            except KeyError:
                continue
    best, improved = {source: 0}, True
    while improved:
        improved = False
        for cell, entered, cost in edges:
            if cell in best and best[cell] + cost < best.get(entered, inf):
                best[entered], improved = best[cell] + cost, True
        edges.reverse()
    return best


def follow(rows, start, moves):
    """The cells of a route, the start included, and its cost."""
    costs, path, total = cells_of(rows), [start], 0
    for move in moves:
        cell, cost = step(costs, path[-1], move)
        path.append(cell)
        total += cost
    return path, total


PALETTES = {
    "digits": range(1, 10),
    "zeros": [0, 0, 0, 1, 5],
    "ties": [1, 1, 1, 2],
    "bytes": [0, 1, 100, 254, 255],
    "past-a-byte": [0, 1, 255, 256],
    "wide": range(1_000_000),
    "huge": [2**32 - 1, 2**32 - 2, 2**31],
    "lopsided": [0, 0, 1, 2, 3, *[2**32 - 1] * 9],
}


def random_rows(rng, palette, largest=7, walls=0.0):
    width, height = rng.randint(1, largest), rng.randint(1, largest)
    return [
        [None if rng.random() < walls else rng.choice(palette) for _ in range(width)] for _ in range(height)
    ]
