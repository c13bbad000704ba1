"""Growing a tree greedily: always split the leaf that gains most.

A leaf's best split depends on its own examples alone. So the splits are found a level at a time,
which takes far fewer NumPy calls, and are then put in the greedy order. The examples are sorted by
each feature once: parting a sorted list leaves both parts sorted.
"""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from mlcourse.trees.impurity import Gains
from mlcourse.trees.splitting import best_split
from mlcourse.trees.tree import LEAF, NO_SPLIT, Node
from mlcourse.validation import Array

LEFT, RIGHT = 1, 2
"""Where an example goes. One whose leaf is finished is marked 0."""


@dataclass(frozen=True)
class Limits:
    """When to stop: the deepest and most leaves, the smallest node to split, the smallest leaf."""

    depth: float = math.inf
    leaves: float = math.inf
    min_split: int = 2
    min_leaf: int = 1

    def allow(self, node: Node) -> bool:
        """Return whether the node is mixed, and is shallow and large enough to split."""
        n = sum(node.counts)
        return max(node.counts) < n and n >= self.min_split and node.depth < self.depth


def grow(X: Array, codes: Array, gains: Gains, limits: Limits) -> list[Node]:
    """Return the nodes in the greedy order, for classes coded 0, 1, 2 and so on.

    Row j of ``rows`` and ``values`` holds the examples' numbers and xⱼ: for each node of the level
    in turn, and within a node in order of xⱼ. So ``gains`` must score several nodes at once, as
    ``impurity`` describes.
    """
    root, n_leaves = Node(np.bincount(codes).tolist(), depth=0), 1
    codes = codes.astype(np.min_scalar_type(len(root.counts)))
    values = X.T.copy()
    rows = values.argsort(axis=1)
    values.sort(axis=1)
    level = [root] if limits.allow(root) else []
    while level:
        lefts, rights = _split_each(level, rows, values, codes.take(rows), gains, limits.min_leaf)
        level = list(filter(limits.allow, lefts | rights))
        n_leaves += len(lefts)
        if n_leaves >= limits.leaves:  # only a node made before the last split can yet be split
            in_time = set(best_first(root, limits.leaves)[:-2])
            level = [node for node in level if node in in_time]
        if level:
            sides = np.zeros(len(X), dtype=np.int8)
            for node in level:
                side, children = (LEFT, lefts) if node in lefts else (RIGHT, rights)
                sides[children[node]] = side
            rows, values = _regroup(rows, values, sides)
    nodes = best_first(root, limits.leaves)
    for node in nodes:
        node.children = ()  # ``left`` now says where they are, and a flat list copies at any depth
    return nodes


def best_first(root: Node, most_leaves: float) -> list[Node]:
    """Number the nodes as the greedy order makes them, and undo the splits that come too late."""
    nodes = [root]
    waiting = [(0, 0)] if root.children else []  # a heap, with the best split first
    while waiting and (len(nodes) + 1) // 2 < most_leaves:
        _, index = heapq.heappop(waiting)
        nodes[index].left = len(nodes)
        for child in nodes[index].children:
            if child.children:
                heapq.heappush(waiting, (-round(1e9 * child.split.gain), len(nodes)))
            nodes.append(child)
    for _, index in waiting:
        nodes[index].split, nodes[index].left, nodes[index].children = NO_SPLIT, LEAF, ()
    return nodes


def _split_each(
    level: list[Node], rows: Array, values: Array, labels: Array, gains: Gains, min_leaf: int
) -> tuple[dict[Node, Array], dict[Node, Array]]:
    """Make each node's best split. Return the left and the right children, with their examples."""
    scores = gains(labels, [node.counts for node in level])
    lefts, rights, end = {}, {}, 0
    for node in level:
        start, end = end, end + sum(node.counts)
        if split := best_split(values[:, start:end], scores[:, start : end - 1], min_leaf):
            j, cut = split.feature, start + split.n_left
            left, right = node.divide(split, labels[j, start:cut])
            lefts[left], rights[right] = rows[j, start:cut], rows[j, cut:end]
    return lefts, rights


def _regroup(rows: Array, values: Array, sides: Array) -> tuple[Array, Array]:
    """Keep, in order, all the examples that go left and then all that go right. Drop the rest."""
    goes = sides.take(rows.ravel())
    places = np.concatenate(
        [(goes == side).nonzero()[0].reshape(len(rows), -1) for side in (LEFT, RIGHT)], axis=1
    )
    return rows.take(places), values.take(places)
