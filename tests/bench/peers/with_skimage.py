import numpy as np
from skimage.graph import MCP


def fields(costs, doors):
    return [_field(costs, door) for door in doors]


def _field(costs, door):
    width = costs.shape[1]
    search = MCP(costs, fully_connected=False)
    _, came = search.find_costs([divmod(door, width)])
    # Following its table of moves is faster than `traceback`, which makes a tuple for each cell.
    came, offsets = (
        memoryview(np.ascontiguousarray(came).ravel()),
        (np.asarray(search.offsets) @ (width, 1)).tolist(),
    )

    def route(cell):
        path = [cell]
        while cell != door:
            path.append(cell := cell - offsets[came[cell]])
        return np.array(path)[::-1]

    return route
