"""Handing a function its own copy of the arguments, and noticing when it overwrites them."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np


def private_copy(value: Any) -> Any:
    """A deep copy whose parts share nothing, even where a case uses one array twice.

    >>> m, v = private_copy((np.zeros(1),) * 2)
    >>> m is v
    False
    """
    if type(value) in (list, tuple):
        return type(value)(map(private_copy, value))
    return copy.deepcopy(value)


def overwritten(before: tuple[Any, ...], after: tuple[Any, ...]) -> list[int]:
    """The positions of the arguments whose arrays or lists have changed.

    >>> overwritten(([np.ones(2)], np.ones(2)), ([np.zeros(2)], np.ones(2)))
    [0]
    """
    return [i for i, pair in enumerate(zip(before, after, strict=True)) if _differs(*pair)]


def _differs(old: Any, new: Any) -> bool:
    if type(old) is not type(new):
        return True
    if isinstance(old, list | tuple):
        return len(old) != len(new) or any(map(_differs, old, new))
    if isinstance(old, np.ndarray | np.generic | int | float | str):
        old, new = np.asarray(old), np.asarray(new)
        if old.dtype == object:
            return old.shape != new.shape or any(map(_differs, old.flat, new.flat))
        return not np.array_equal(old, new, equal_nan=old.dtype.kind == "f")
    return False  # such as a generator of random numbers, which is there to be drawn from


def advise_copying(changed: Mapping[str, Any]) -> str:
    """What to tell the author of a function that changed these arguments."""
    name, value = next(iter(changed.items()))
    mend = (
        f"Start with `{name} = {name}.copy()`, or write `{name} = {name} + ...` in place of "
        f"`{name} += ...`."
        if isinstance(value, np.ndarray)
        else f"Import copy, and start with `{name} = copy.deepcopy({name})`."
    )
    return (
        f"Your code changes its caller's {' and '.join(changed)}. That costs no points, but a cell "
        f"that calls it would lose the old values. {mend}"
    ) + " Do likewise for the rest." * (len(changed) > 1)
