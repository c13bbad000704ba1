"""Settings for every test, the notebooks and the doctests included."""

import os
from importlib import import_module

import pytest

# The arrays are small, and parallel test runs already use every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure():
    """Import the package before its doctests are collected, so that no module is loaded twice."""
    import_module("mlcourse")


def pytest_collectstart(collector):
    """Notebooks store text alone, so nbval has no HTML to compare."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
        import_module("mlcourse.site.notebooks").steady_outputs()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a test that skips has found a fault."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
