import numpy as np
from tcod.path import dijkstra2d, hillclimb2d, maxarray


def fields(costs, doors):
    if not costs.all():
        # To tcod a cost of 0 is a wall. Scaled up as far as int32 allows, costs outweigh a 1 on each cell.
        costs = costs * (2**30 // (max(1, int(costs.max())) * sum(costs.shape))) + 1
    return [_field(costs, door) for door in doors]


def _field(costs, door):
    width = costs.shape[1]
    times = maxarray(costs.shape, dtype=np.int32)  # With int64 its totals are wrong.
    times.flat[door] = 0
    dijkstra2d(times, costs, 1, 0, out=times)

    def route(cell):
        path = hillclimb2d(times, divmod(cell, width), True, False)[::-1]
        return path[:, 0] * width + path[:, 1]

    return route
