"""Telling whoever is waiting how far a long job has got."""

import math
import os
import sys
from time import monotonic

QUIET_SECONDS = 5.0


class Progress:
    """One line on standard error, such as "Epoch 3 of 9", rewritten a few times a second.

    With ``verbose`` None, it appears only once the job has taken five seconds; or never, if the
    environment has MLCOURSE_QUIET set, for output that is the same on a slow machine.
    """

    def __init__(self, unit: str, total: int, verbose: int | None) -> None:
        if not (verbose in (None, True, False) or (isinstance(verbose, int) and verbose > 0)):
            raise ValueError(f"verbose must be True, False or None; got {verbose!r}.")
        if verbose is None and os.environ.get("MLCOURSE_QUIET"):
            verbose = False
        self.unit, self.total, self.done, self.note, self.shown = unit, total, 0, "", False
        self.due = monotonic() + (QUIET_SECONDS if verbose is None else 0 if verbose else math.inf)

    def show(self, name: str, value: float) -> None:
        """Note that one more unit of work has ended, and with what result."""
        self.done, self.note = self.done + 1, f"{name} {value:<10.4g}"
        if monotonic() >= self.due:
            self.due, self.shown = monotonic() + 0.25, True
            self._write(end="")

    def close(self) -> None:
        """End the line, if one was begun."""
        if self.shown:
            self._write(end="\n")

    def _write(self, end: str) -> None:
        line = f"\r{self.unit} {self.done} of {self.total}, {self.note}"
        print(line, end=end, file=sys.stderr, flush=True)
