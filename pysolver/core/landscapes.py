"""Generated grids of costs, row by row. Links store seeds, so what these return must never change."""

from typing import Literal

from pysolver.core.dice import Dice

Shape = Literal["random", "maze", "terrain", "ties"]


def landscape(shape: Shape, dice: Dice, width: int, height: int, low: int, high: int) -> list[int]:
    if shape == "maze":
        return [high if wall else low for wall in maze(dice, width, height)]
    if shape == "terrain":
        return _terrain(dice, width, height, low, high)
    fraction, cells = dice.fraction, range(width * height)
    if shape == "ties":
        return [min(low + 1, high) if fraction() < 0.15 else low for _ in cells]
    return [low + int(fraction() * (high - low + 1)) for _ in cells]


def maze(dice: Dice, width: int, height: int) -> bytearray:
    """1 for a wall. All four corners are open, and every open cell can reach every other."""
    walls = bytearray([1]) * (width * height)
    walls[0] = 0
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        ahead = ((x, y - 2), (x + 2, y), (x, y + 2), (x - 2, y))
        if rooms := [(u, v) for u, v in ahead if 0 <= u < width and 0 <= v < height and walls[v * width + u]]:
            u, v = dice.pick(rooms)
            walls[v * width + u] = walls[(y + v) // 2 * width + (x + u) // 2] = 0
            trail.append((u, v))
        else:
            trail.pop()
    # Rooms have even coordinates. On an even side the last line repeats its neighbour, to stay open.
    if width % 2 == 0:
        walls[width - 1 :: width] = walls[width - 2 :: width]
    if height % 2 == 0:
        walls[-width:] = walls[-2 * width : -width]
    return walls


def _terrain(dice: Dice, width: int, height: int, low: int, high: int) -> list[int]:
    """Hills with bumps on them. Only + - * / are used, as those round alike on every machine."""
    size = max(3, max(width, height) // 6)
    hills, bumps = _noise(dice, width, height, size), _noise(dice, width, height, max(2, size // 3))
    heights = [3 * hill + bump for hill, bump in zip(hills, bumps, strict=True)]
    floor = min(heights)
    scale = (high - low + 1) / (max(heights) - floor or 1)
    return [min(high, low + int((h - floor) * scale)) for h in heights]


def _noise(dice: Dice, width: int, height: int, size: int) -> list[float]:
    """Random heights every `size` cells, blended smoothly in between."""
    ease = [t * t * (3 - 2 * t) for t in (step / size for step in range(min(size, max(width, height))))]

    def ridge() -> list[float]:
        posts = [dice.fraction() for _ in range(width // size + 2)]
        return [
            posts[x // size] + (posts[x // size + 1] - posts[x // size]) * ease[x % size]
            for x in range(width)
        ]

    ridges = [ridge() for _ in range(height // size + 2)]
    return [
        above + (below - above) * ease[y % size]
        for y in range(height)
        for above, below in zip(ridges[y // size], ridges[y // size + 1], strict=True)
    ]
