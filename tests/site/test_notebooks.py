"""The stored notebooks, and the guards that keep their numbers true."""

import subprocess
import sys

import nbformat
import pytest

from mlcourse.site import notebooks

every_notebook = pytest.mark.parametrize("path", notebooks.book_notebooks(), ids=lambda p: p.stem)


@every_notebook
def test_a_notebook_has_been_run_and_stores_text_alone(path):
    notebook = notebooks.read(path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert set(notebook.metadata) == {"kernelspec"}
    for output in (output for cell in cells for output in cell.outputs):
        assert set(output.get("data", ())) <= {"text/plain", "text/markdown"}
        assert output.get("name") != "stderr"


@pytest.fixture
def tiny_book(tmp_path, monkeypatch):
    """A notebook that prints a number from a one-file package."""
    package, notebook = tmp_path / "tiny.py", tmp_path / "page.ipynb"
    package.write_text("number = 1")
    cell = nbformat.v4.new_code_cell("import tiny; print(tiny.number)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), notebook)
    monkeypatch.setattr(notebooks, "runnable_files", lambda: [package])
    return package, notebook


def test_the_build_runs_a_notebook_again_when_the_package_changes(tiny_book, tmp_path, capsys):
    package, notebook = tiny_book

    def built_number():
        notebooks.fill_cache([notebook], tmp_path / "cache")
        cache = notebooks.get_cache(str(tmp_path / "cache"))
        _, merged = cache.merge_match_into_notebook(notebooks.read(notebook))
        cache.db.dispose()
        return merged.cells[0].outputs[0].text.strip(), "Running" in capsys.readouterr().out

    assert [built_number(), built_number()] == [("1", True), ("1", False)]
    package.write_text("number = 22")
    assert built_number() == ("22", True)


def test_nbval_fails_when_the_package_alters_a_stored_number(tiny_book, pytestconfig):
    package, notebook = tiny_book
    notebooks.refresh(notebook)
    command = [sys.executable, "-m", "pytest", "-c", pytestconfig.inipath, notebook]
    assert subprocess.run(command, capture_output=True).returncode == 0
    package.write_text("number = 22")
    assert subprocess.run(command, capture_output=True).returncode == pytest.ExitCode.TESTS_FAILED


def test_a_slow_machine_adds_no_progress_line(tiny_book):
    package, notebook = tiny_book
    package.write_text(
        "import itertools, mlcourse.progress\n"
        "mlcourse.progress.monotonic = itertools.count(step=60).__next__\n"
        "number = len(mlcourse.cross_val_score(mlcourse.Ridge(), [[1], [2]] * 5, range(10)))"
    )
    assert [output.text for output in notebooks.execute(notebook).cells[0].outputs] == ["5\n"]


def test_a_run_that_warned_fails_and_is_not_cached(tiny_book, tmp_path):
    package, notebook = tiny_book
    package.write_text("import warnings; warnings.warn('once'); number = 1")
    for _ in range(2):
        with pytest.raises(RuntimeError, match=r"(?s)page\.ipynb wrote to stderr.*once"):
            notebooks.fill_cache([notebook], tmp_path / "cache")
