"""A sparse, symmetric, positive definite matrix with a 3 × 3 block for each pair of coupled bodies.

It is factored as RᵀR by Cholesky's method, a body at a time. The bodies are taken in minimum-degree order:
next comes whichever is coupled to the fewest, since to eliminate a body couples all its neighbours to each
other. A chain or a tree then gains no blocks at all. Node 0 is the ground, which has no unknowns.
"""

from sandbox.engines.rigid.vectors import ZERO, Block, Triple, outer
from sandbox.kernel.memory import Array, Record
from sandbox.kernel.scalar import sqrt

_UNRANKED = -1


class Node(Record):
    diagonal: Block
    least: Triple  # no pivot is truly below the mass, so rounding is not allowed to take it there
    lower: Triple  # the factor of the diagonal block: its entries yx, angle-x and angle-y,
    inverse: Triple  # and the inverses of those on its own diagonal
    vector: Triple  # the right-hand side, and then the solution
    rank: int
    degree: int  # how many neighbours it has; once it is ranked, only later ones count


class Edge(Record):
    """A block off the diagonal. Its rows are those of the node with the lower rank."""

    ends: tuple[int, int]
    block: Block
    is_used: bool  # most contacts are open, and their blocks are zero


class Matrix(Record):
    nodes: Array[Node]
    order: Array[int]
    neighbours: Array[Array[tuple[int, int]]]  # for each node: another, and the edge to it
    edge_numbers: Array[Array[int]]  # never cleared: an entry counts only if its edge agrees
    edges: Array[Edge]
    size: int
    edge_count: int


def empty_matrix(nodes: int, edges: int) -> Matrix:
    return Matrix(
        nodes=Array.zeros(Node, nodes),
        order=Array.zeros(int, nodes),
        neighbours=Array.grid(tuple[int, int], nodes, nodes),
        edge_numbers=Array.grid(int, nodes, nodes),
        edges=Array.zeros(Edge, edges),
    )


def begin_pattern(matrix: Matrix, size: int) -> None:
    matrix.size, matrix.edge_count = size, 0
    for node in matrix.nodes[:size]:
        node.rank, node.degree = _UNRANKED, 0


def couple(matrix: Matrix, a: int, b: int) -> None:
    """Make room for a block between two nodes."""
    if a == b or a == 0 or b == 0:
        return
    ends, number = (min(a, b), max(a, b)), matrix.edge_numbers[a][b]
    if number < matrix.edge_count and matrix.edges[number].ends == ends:
        return
    number = matrix.edge_count
    if number == len(matrix.edges):
        raise MemoryError("no room for another block")
    matrix.edges[number].ends = ends
    matrix.edge_count += 1
    for this, other in ((a, b), (b, a)):
        matrix.edge_numbers[this][other] = number
        matrix.neighbours[this][matrix.nodes[this].degree] = (other, number)
        matrix.nodes[this].degree += 1


def choose_order(matrix: Matrix) -> None:
    """Rank the nodes, and add the blocks that the factor fills in."""
    nodes, order = matrix.nodes, matrix.order[: matrix.size - 1]
    for rank in range(len(order)):
        order[rank] = rank + 1
    for rank in range(len(order)):
        best, least = rank, matrix.size
        for place in range(rank, len(order)):
            if nodes[order[place]].degree < least:
                best, least = place, nodes[order[place]].degree
        chosen = order[best]
        order[best], order[rank] = order[rank], chosen
        nodes[chosen].rank = rank
        around = matrix.neighbours[chosen][:least]
        for count, (neighbour, _) in enumerate(around):
            _forget(matrix, neighbour, chosen)
            for other, _ in around[:count]:
                couple(matrix, neighbour, other)


def _forget(matrix: Matrix, node: int, gone: int) -> None:
    around = matrix.neighbours[node][: matrix.nodes[node].degree]
    matrix.nodes[node].degree -= 1
    for place in range(len(around)):
        if around[place][0] == gone:
            around[place] = around[len(around) - 1]
            return


def set_masses(node: Node, mass: Triple) -> None:
    node.least = mass
    node.diagonal = Block(Triple(mass.x, 0.0, 0.0), Triple(0.0, mass.y, 0.0), Triple(0.0, 0.0, mass.angle))


def clear_edges(matrix: Matrix) -> None:
    for edge in matrix.edges[: matrix.edge_count]:
        edge.is_used = False


def add_product(matrix: Matrix, a: int, column: Triple, b: int, row: Triple) -> None:
    """Add column × rowᵀ to the block (a, b), and its transpose to the block (b, a)."""
    if a == 0 or b == 0:
        return
    if a == b:
        matrix.nodes[a].diagonal += outer(column, row) + outer(row, column)
    elif matrix.nodes[a].rank < matrix.nodes[b].rank:
        _add(matrix.edges[matrix.edge_numbers[a][b]], outer(column, row))
    else:
        _add(matrix.edges[matrix.edge_numbers[a][b]], outer(row, column))


def _add(edge: Edge, block: Block) -> None:
    if edge.is_used:
        edge.block += block
    else:
        edge.block, edge.is_used = block, True


def factor(matrix: Matrix) -> None:
    nodes, edges = matrix.nodes, matrix.edges
    for number in matrix.order[: matrix.size - 1]:
        node = nodes[number]
        _factor_diagonal(node)
        around = matrix.neighbours[number][: node.degree]
        for count, (a, to_a) in enumerate(around):
            edge = edges[to_a]
            if not edge.is_used:
                continue
            x = edge.block.x * node.inverse.x
            y = (edge.block.y - x * node.lower.x) * node.inverse.y
            angle = (edge.block.angle - x * node.lower.y - y * node.lower.angle) * node.inverse.angle
            edge.block = Block(x, y, angle)
            nodes[a].diagonal += _negative_product(edge, edge)
            for b, to_b in around[:count]:
                if edges[to_b].is_used:
                    first, second = (
                        (edge, edges[to_b]) if nodes[a].rank < nodes[b].rank else (edges[to_b], edge)
                    )
                    _add(edges[matrix.edge_numbers[a][b]], _negative_product(first, second))


def _negative_product(first: Edge, second: Edge) -> Block:
    """−AᵀB, of their blocks A and B."""
    a, b = first.block, second.block
    return Block(
        b.apply_transposed(Triple(-a.x.x, -a.y.x, -a.angle.x)),
        b.apply_transposed(Triple(-a.x.y, -a.y.y, -a.angle.y)),
        b.apply_transposed(Triple(-a.x.angle, -a.y.angle, -a.angle.angle)),
    )


def _factor_diagonal(node: Node) -> None:
    block, least = node.diagonal, node.least
    x = 1.0 / sqrt(max(block.x.x, least.x))
    yx, ax = block.x.y * x, block.x.angle * x
    y = 1.0 / sqrt(max(block.y.y - yx * yx, least.y))
    ay = (block.y.angle - yx * ax) * y
    angle = 1.0 / sqrt(max(block.angle.angle - ax * ax - ay * ay, least.angle))
    node.lower, node.inverse = Triple(yx, ax, ay), Triple(x, y, angle)


def substitute(matrix: Matrix) -> None:
    """Solve the factored system for the nodes' vectors, forwards through Rᵀ and back through R."""
    nodes, edges, order = matrix.nodes, matrix.edges, matrix.order[: matrix.size - 1]
    for number in order:
        node = nodes[number]
        x = node.vector.x * node.inverse.x
        y = (node.vector.y - x * node.lower.x) * node.inverse.y
        found = Triple(
            x, y, (node.vector.angle - x * node.lower.y - y * node.lower.angle) * node.inverse.angle
        )
        node.vector = found
        for other, edge in matrix.neighbours[number][: node.degree]:
            if edges[edge].is_used:
                nodes[other].vector -= edges[edge].block.apply_transposed(found)
    for number in reversed(order):
        node = nodes[number]
        rest = node.vector
        for other, edge in matrix.neighbours[number][: node.degree]:
            if edges[edge].is_used:
                rest -= edges[edge].block.apply(nodes[other].vector)
        angle = rest.angle * node.inverse.angle
        y = (rest.y - angle * node.lower.angle) * node.inverse.y
        node.vector = Triple((rest.x - y * node.lower.x - angle * node.lower.y) * node.inverse.x, y, angle)
    nodes[0].vector = ZERO
