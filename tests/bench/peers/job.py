"""The whole Rescue job around a library's search, with NumPy doing the reading and the writing.

A peer supplies `fields(costs, doors)`. For each door it returns a function from a cell's index to the
indexes of a fastest route, from the door to that cell.
"""

import numpy as np


def lines(data, fields):
    numbers = np.fromstring(data, dtype=np.int32, sep=" ")
    at = 1
    for _ in range(numbers[0]):
        height, width = numbers[at : at + 2].tolist()
        at += 2 + height * width
        costs = numbers[at - height * width : at].reshape(height, width)
        prisoners = []
        while numbers[at]:
            x, y = numbers[at : at + 2].tolist()
            prisoners.append((y - 1) * width + x - 1)
            at += 2
        at += 2
        yield from _level(costs, prisoners, fields)


def _level(costs, prisoners, fields):
    height, width = costs.shape
    entry, flat = (height - 1) * width, costs.ravel()
    from_entry, from_exit = fields(costs, [entry, width - 1])
    letters = np.zeros(2 * width + 1, dtype=np.uint8)
    letters[[width - 1, width + 1, 0, 2 * width]] = list(b"WENS")
    seen = np.zeros(flat.size, dtype=bool)
    for prisoner in [*prisoners, entry]:
        way_in, way_out = from_entry(prisoner), from_exit(prisoner)[-2::-1]
        seen[way_in] = True
        cells = len(way_in) + len(way_out) - np.count_nonzero(seen[way_out])
        seen[way_in] = False
        path = np.concatenate((way_in, way_out))
        moves = letters[path[1:] - path[:-1] + width].tobytes().decode()
        yield f"{flat[path[1:]].sum(dtype=np.int64)} {cells} {moves}\n"


def following(previous, door):
    """Routes from a table of each cell's predecessor."""

    def route(cell):
        path = [cell]
        while cell != door:
            path.append(cell := previous[cell])
        return np.array(path)[::-1]

    return route
