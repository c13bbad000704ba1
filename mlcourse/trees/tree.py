"""A grown tree, as flat arrays: nothing here recurses, so a tree may be of any depth."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from mlcourse.trees.splitting import Split
from mlcourse.validation import Array

LEAF = -1
NO_SPLIT = Split(gain=0.0, feature=-2, threshold=-2.0, n_left=0)


@dataclass(slots=True, eq=False)
class Node:
    """The size of each class at a node and, unless it is a leaf, its split and its children."""

    counts: list[int]
    depth: int
    split: Split = NO_SPLIT
    left: int = LEAF  # the left child's number; the right child comes next
    children: tuple["Node", ...] = field(default=(), repr=False)  # only while it is growing

    def divide(self, split: Split, left_labels: Array) -> tuple["Node", ...]:
        """Make the split, given the classes of the examples that go left. Return the children."""
        left = np.bincount(left_labels, minlength=len(self.counts)).tolist()
        right = list(map(operator.sub, self.counts, left))
        self.split, self.children = split, (Node(left, self.depth + 1), Node(right, self.depth + 1))
        return self.children


class Tree:
    """Arrays with an entry for each node, under scikit-learn's names. Node 0 is the root.

    Node i sends x to ``children_left[i]`` if x[``feature[i]``] ≤ ``threshold[i]``, and otherwise to
    ``children_right[i]``. A leaf has −1 for its children, and −2 for its feature and threshold.
    ``counts[i]`` holds the training examples of each class, and ``value[i, 0]`` their shares.
    ``gain[i]`` is the fall in examples × ``impurity``. Split number s made nodes 2s − 1 and 2s.
    """

    def __init__(self, nodes: list[Node], impurity: Callable[[Array], Array]) -> None:
        gain, feature, threshold, _ = zip(*(node.split for node in nodes), strict=True)
        self.feature, self.threshold = np.array(feature), np.array(threshold)
        self.gain = np.maximum(gain, 0)
        self.children_left = np.array([node.left for node in nodes])
        self.children_right = self.children_left + (self.children_left != LEAF)
        self.depth = np.array([node.depth for node in nodes])
        self.counts = np.array([c for node in nodes for c in node.counts]).reshape(len(nodes), -1)
        self.n_node_samples = self.counts.sum(axis=1)
        self.value: Array = (self.counts / self.n_node_samples[:, None])[:, None]
        self.impurity = impurity(self.counts)
        self.node_count, self.n_leaves = len(nodes), (len(nodes) + 1) // 2
        self.max_depth = int(self.depth.max())

    def apply(self, X: Array) -> Array:
        """Return the leaf that each row reaches. All the rows go down a level together."""
        nodes, rows = np.zeros(len(X), dtype=np.intp), np.arange(len(X))
        while len(rows := rows[self.children_left[nodes[rows]] != LEAF]):
            at = nodes[rows]
            goes_left = X[rows, self.feature[at]] <= self.threshold[at]
            nodes[rows] = np.where(goes_left, self.children_left[at], self.children_right[at])
        return nodes
