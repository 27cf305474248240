# This program has one mistake.
from functools import lru_cache


def leg(grid, start, goal):
    @lru_cache(None)
    def best(r, c):
        if (r, c) == start:
            return 0, "", [start]
        ways = []
        if r < start[0]:
            ways.append((*best(r + 1, c), "N"))
        if c > start[1]:
            ways.append((*best(r, c - 1), "E"))
        time, moves, path, move = min(ways)
        time += grid[r][c]
        return time, moves + move, [*path, (r, c)]

    return best(*goal)


for _ in range(int(input())):
    m, n = map(int, input().split())
    grid = [list(map(int, input().split())) for _ in range(m)]
    x = None
    while x != 0:
        x, y = map(int, input().split())
        stop = (y - 1, x - 1) if x else (0, n - 1)
        t1, moves1, path1 = leg(grid, (m - 1, 0), stop)
        t2, moves2, path2 = leg(grid, stop, (0, n - 1))
        print(t1 + t2, len({*path1, *path2}), moves1 + moves2)
