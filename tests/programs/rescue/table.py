"""Wrong: a table of best times, filled from the start towards the goal."""


def leg(grid, start, goal):
    (top, left), (bottom, right) = (goal[0], start[1]), (start[0], goal[1])
    best = {start: (0, [start], "")}
    for r in range(bottom, top - 1, -1):
        for c in range(left, right + 1):
            options = [(*best[p], d) for p, d in (((r + 1, c), "N"), ((r, c - 1), "E")) if p in best]
            if options:
                time, path, moves, letter = min(options)
                best[r, c] = time + grid[r][c], [*path, (r, c)], moves + letter
    return best[goal]


for _ in range(int(input())):
    m, n = map(int, input().split())
    grid = [list(map(int, input().split())) for _ in range(m)]
    while True:
        x, y = map(int, input().split())
        stop = (y - 1, x - 1) if x else (0, n - 1)
        a, b = leg(grid, (m - 1, 0), stop), leg(grid, stop, (0, n - 1))
        print(a[0] + b[0], len(set(a[1] + b[1])), a[2] + b[2])
        if not x:
            break
