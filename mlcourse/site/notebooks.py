"""Running the book's notebooks: for the build's cache, and to refresh the text that they store."""

import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient import NotebookClient
from traitlets.config import Config

from mlcourse.exercises.catalogue import get_assignment
from mlcourse.exercises.notebooks import fill_tasks
from mlcourse.site.assets import digest, runnable_files

CELL_SECONDS = 300
STORED_TYPES = ("text/plain", "text/markdown")
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def book_notebooks() -> list[Path]:
    """Every notebook of the book, without JupyterLab's checkpoints."""
    return sorted(p for p in Path("book").rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)


def read(path: Path) -> nbformat.NotebookNode:
    """A notebook, in the current format."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def steady_outputs() -> None:
    """See that kernels started from now on print the same however slow the machine is."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the notebooks already use every core
    os.environ["MLCOURSE_QUIET"] = "1"
    import_module("matplotlib.font_manager")  # it logs a warning if listing fonts is slow


def execute(path: Path) -> nbformat.NotebookNode:
    """Run a notebook from its own folder. An error or a warning raises, naming the notebook."""
    steady_outputs()
    client = NotebookClient(
        read(path),
        timeout=CELL_SECONDS,
        config=Config(KernelManager={"transport_encryption": "auto"}),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    try:
        notebook = client.execute()
    except Exception as error:
        raise RuntimeError(f"{path} failed.\n{error}") from None
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise RuntimeError(f"{path} wrote to stderr.\n{cell.source}\n\n{output.text}")
    return notebook


def fill_cache(paths: list[Path], folder: Path) -> None:
    """Run the notebooks that have changed, on every core, into the cache that the build reads.

    Jupyter's cache knows only a notebook's own code. This one is stamped with the package and the
    installed libraries as well, so a change to either runs everything again.
    """
    libraries = sorted({f"{found.name} {found.version}" for found in distributions()})
    stamp = folder / f"made-with-{digest(runnable_files(), *libraries)}"
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        stamp.mkdir(parents=True)
    cache = get_cache(str(folder))
    missing = []
    for path in paths:
        try:
            cache.match_cache_notebook(read(path))
        except KeyError:
            print(f"Running {path}", flush=True)
            missing.append(path)
    try:
        with ProcessPoolExecutor() as pool:
            for path, notebook in zip(missing, pool.map(execute, missing), strict=True):
                bundle = CacheBundleIn(notebook, str(path))
                cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    finally:
        cache.db.dispose()


def refresh(path: Path) -> None:
    """Run a notebook and store its text outputs alone, which is what the tests compare.

    An assignment first takes its tasks afresh from their definitions.
    """
    if path.parent.name == "assignments":
        notebook = read(path)
        fill_tasks(notebook, get_assignment(path.stem))
        nbformat.write(notebook, path)
    notebook = execute(path)
    notebook.metadata = nbformat.NotebookNode(kernelspec=KERNEL)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {k: v for k, v in output.data.items() if k in STORED_TYPES}
                output.metadata = {}
    nbformat.write(notebook, path)
