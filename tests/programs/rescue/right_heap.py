"""Right: Dijkstra with a heap, once for each leg."""

import heapq
import sys

MOVES = [("W", 0, -1), ("S", 1, 0), ("E", 0, 1), ("N", -1, 0)]


def leg(grid, start, goal):
    best, queue = {}, [(0, start, "")]
    while goal not in best:
        time, (r, c), moves = heapq.heappop(queue)
        if (r, c) in best:
            continue
        best[r, c] = time, moves
        for letter, dr, dc in MOVES:
            if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]):
                heapq.heappush(queue, (time + grid[r + dr][c + dc], (r + dr, c + dc), moves + letter))
    return best[goal]


def cells(start, moves):
    steps = {letter: (dr, dc) for letter, dr, dc in MOVES}
    path = [start]
    for letter in moves:
        path.append((path[-1][0] + steps[letter][0], path[-1][1] + steps[letter][1]))
    return len(set(path))


def main():
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers)):
        m, n = next(numbers), next(numbers)
        grid = [[next(numbers) for _ in range(n)] for _ in range(m)]
        entry, door = (m - 1, 0), (0, n - 1)
        x = None
        while x != 0:
            x, y = next(numbers), next(numbers)
            stop = (y - 1, x - 1) if x else entry
            (there, first), (back, second) = leg(grid, entry, stop), leg(grid, stop, door)
            print(there + back, cells(entry, first + second), first + second)


if __name__ == "__main__":
    main()
