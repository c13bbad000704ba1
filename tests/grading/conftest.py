"""A sandbox for the tests that need one."""

from contextlib import closing

import pytest
from submitting import QUIZ

from mlcourse.grading.assignments import open_assignment
from mlcourse.grading.limits import Limits
from mlcourse.grading.marking import Marker
from mlcourse.grading.sandbox import Bubblewrap


@pytest.fixture(scope="session")
def sandbox():
    """Bubblewrap, with short limits. Where it cannot run, the tests that ask for it skip."""
    try:
        box = Bubblewrap(Limits(seconds=1, megabytes=700))
    except ValueError as error:
        pytest.skip(str(error).partition("\n")[0])
    with closing(box):
        try:
            box.prove()
        except ValueError as error:
            pytest.skip(str(error).partition("\n")[0])
        yield box


@pytest.fixture(scope="session")
def mark(sandbox):
    """Mark some cells as an answer to the example quiz."""
    marker = Marker(open_assignment(str(QUIZ)), seed=1)
    return lambda cells, box=sandbox: marker.mark(dict(enumerate(cells, 1)), {}, box)


@pytest.fixture(scope="module")
def roomy(sandbox):
    """Bubblewrap, with the default limits."""
    with closing(Bubblewrap(Limits(), modules=["matplotlib.pyplot"])) as box:
        yield box
