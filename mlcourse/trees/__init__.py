"""Decision trees: ask about one feature at a time until the answer is clear.

Read ``impurity``, ``splitting`` and ``growing``, in that order. ``level`` keeps track of the nodes
that are scored together.
"""

from mlcourse.trees.classifier import DecisionTreeClassifier
from mlcourse.trees.growing import grow
from mlcourse.trees.impurity import entropy, entropy_gains, gini, gini_gains
from mlcourse.trees.splitting import best_split
from mlcourse.trees.text import export_text
from mlcourse.trees.tree import Tree

__all__ = [
    "DecisionTreeClassifier",
    "Tree",
    "best_split",
    "entropy",
    "entropy_gains",
    "export_text",
    "gini",
    "gini_gains",
    "grow",
]
