"""Wrong: sweeps the grid three times, which is enough unless a route winds."""

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def leg(grid, start, goal):
    order = [(r, c) for r in reversed(range(len(grid))) for c in range(len(grid[0]))]
    best = {start: (0, [start], "")}
    for r, c in order + order[::-1] + order:
        for letter, (dr, dc) in STEPS.items():
            if (r - dr, c - dc) in best:
                time, path, moves = best[r - dr, c - dc]
                if (r, c) not in best or time + grid[r][c] < best[r, c][0]:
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
