"""Handing a function its own copy of the arguments, and noticing when it overwrites them."""

import copy
import textwrap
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
    >>> overwritten(([10**30, np.nan], [1.0]), ([10**30, np.nan], [2.0]))
    [1]
    """
    return [i for i, pair in enumerate(zip(before, after, strict=True)) if _differs(*pair)]


def _differs(old: Any, new: Any) -> bool:
    if type(old) is not type(new):
        return True
    if isinstance(old, list | tuple):
        return len(old) != len(new) or any(map(_differs, old, new))
    if isinstance(old, np.ndarray):
        if old.dtype == object:
            return _differs(old.tolist(), new.tolist())
        return (old.shape, old.tobytes()) != (new.shape, new.tobytes())
    if isinstance(old, np.generic | int | float | str):
        return bool(old != new and old == old)  # NaN differs even from itself
    return False  # such as a generator of random numbers, which is there to be drawn from


def advise_copying(changed: Mapping[str, Any]) -> str:
    """What to tell the author of a function that changed these arguments."""
    names = " and ".join(", ".join(changed).rsplit(", ", 1))
    advice = (
        f"Your code changes its caller's {names}. That costs no points, but a cell that calls it "
        "would lose the old values. To work on a copy, start the function with:"
    )
    nested = [name for name, value in changed.items() if not isinstance(value, np.ndarray)]
    mends = ["import copy"] * bool(nested) + [
        f"{name} = copy.deepcopy({name})" if name in nested else f"{name} = {name}.copy()"
        for name in changed
    ]
    return "\n    ".join([textwrap.fill(advice, 76), *mends])
