"""Right, plain and slow: Bellman-Ford for each leg, ties broken by chance, K, S and MAP on three lines."""

import random

STEPS = {"N": -1j, "E": 1, "S": 1j, "W": -1}


def leg(cost, start, goal):
    best, changed = {start: (0, "")}, True
    while changed:
        changed = False
        for cell in random.sample(list(best), len(best)):
            for letter, step in random.sample(list(STEPS.items()), 4):
                near = cell + step
                if near in cost and (near not in best or best[cell][0] + cost[near] < best[near][0]):
                    best[near], changed = (best[cell][0] + cost[near], best[cell][1] + letter), True
    return best[goal][1]


random.seed(7)
for _ in range(int(input())):
    m, n = map(int, input().split())
    cost = {complex(x, y): int(w) for y in range(1, m + 1) for x, w in enumerate(input().split(), 1)}
    entry, door, prisoner = complex(1, m), complex(n, 1), None
    while prisoner != 0:
        prisoner = complex(*map(int, input().split()))
        moves = leg(cost, entry, prisoner or door) + leg(cost, prisoner or door, door)
        path = [entry]
        for letter in moves:
            path.append(path[-1] + STEPS[letter])
        print(sum(cost[cell] for cell in path[1:]), len(set(path)), moves, sep="\n")
