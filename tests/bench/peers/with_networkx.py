import networkx as nx

from tests.bench.peers.job import following


def fields(costs, doors):
    """Whole numbers as nodes and a function as weight keep the graph undirected, and half the size."""
    width, flat = costs.shape[1], costs.ravel().tolist()
    graph = nx.Graph()
    graph.add_edges_from((cell - 1, cell) for cell in range(costs.size) if cell % width)
    graph.add_edges_from((cell - width, cell) for cell in range(width, costs.size))

    def field(door):
        previous, _ = nx.dijkstra_predecessor_and_distance(graph, door, weight=lambda _, cell, __: flat[cell])
        return following({cell: before[0] for cell, before in previous.items() if before}, door)

    return [field(door) for door in doors]
