import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from tests.bench.peers.job import following


def fields(costs, doors):
    """The matrix is built as CSR at once: four edges a cell, of which those off the grid lead back to it."""
    cells = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    targets = np.repeat(cells[:, :, None], 4, axis=2)
    targets[1:, :, 0], targets[:, 1:, 1] = cells[:-1], cells[:, :-1]
    targets[:, :-1, 2], targets[:-1, :, 3] = cells[:, 1:], cells[1:]
    targets = targets.ravel()
    starts = np.arange(0, targets.size + 1, 4, dtype=np.int32)
    graph = csr_array((costs.ravel().astype(float)[targets], targets, starts), shape=(costs.size,) * 2)
    _, previous = dijkstra(graph, indices=doors, return_predecessors=True)
    return [following(memoryview(row), door) for row, door in zip(previous, doors, strict=True)]
