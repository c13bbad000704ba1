"""Two ways to avoid making another array as large as X.

Fresh memory must be handed over by the operating system a page at a time, which for a tall X takes
longer than all the arithmetic.
"""

from dataclasses import dataclass

import numpy as np

from mlcourse.validation import Array


@dataclass
class Product:
    """U = ``left @ right``, not multiplied out, since least squares needs only ``U.T @ y``.

    >>> Product(np.array([[3.0], [4.0]]), np.array([[0.2]])).T @ np.array([5.0, 5.0])
    array([7.])
    """

    left: Array
    right: Array

    @property
    def T(self) -> "Transpose":
        """Uᵀ, for a U with orthonormal columns."""
        return Transpose(self.left, self.right)


@dataclass
class Transpose:
    """Takes y to its coordinates along the orthonormal columns of ``left @ right``."""

    left: Array
    right: Array

    def __matmul__(self, y: Array) -> Array:
        """Return Uᵀy. Rounding leaves U not quite orthonormal, so project what is missed again."""
        unit = np.ldexp(0.5, np.frexp(np.abs(y).max(axis=0))[1])  # so that no product underflows
        y = y / unit
        along = self.right.T @ (self.left.T @ y)
        missed = y - self.left @ (self.right @ along)
        return np.asarray(unit * (along + self.right.T @ (self.left.T @ missed)))


def multiplied_out(U: Array | Product, spare: Array | None = None) -> Array:
    """Return U as an array. A product is written over ``spare``, which may be its left factor."""
    if not isinstance(U, Product):
        return U
    if spare is None:
        return np.asarray(U.left @ U.right)
    out = spare[:, : U.right.shape[1]]
    for rows in row_blocks(len(out)):
        out[rows] = U.left[rows] @ U.right
    return out


def row_blocks(n: int) -> list[slice]:
    """Split n rows into blocks, so that what is computed on the way stays in the cache."""
    return [slice(start, start + 1024) for start in range(0, n, 1024)]
