PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
VENV := .venv/.installed
NPM := node_modules/.installed

.PHONY: serve book test test-browser lint refresh pdf bench lock has-python has-node has-latex

serve: book ## Build the book and serve it on localhost
	@$(BIN)/python -m mlcourse.site serve --port $(PORT)

book: $(NPM) $(VENV) ## Build _build/html; warnings are errors
	$(BIN)/python -m mlcourse.site build

test: $(VENV) ## The unit tests, the doctests and every notebook
	$(BIN)/pytest -n auto --dist loadscope -m "not browser"

test-browser: book ## The tests that need Chromium or Pyodide
	$(BIN)/pytest -n auto --dist loadscope -m browser tests/browser

lint: $(NPM) $(VENV) ## Style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

refresh: $(VENV) ## Run the notebooks and rewrite the text that they store
	$(BIN)/python -m mlcourse.site refresh

pdf: $(VENV) | has-latex ## Typeset the book for print
	$(BIN)/python -m mlcourse.site pdf

BENCH := env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE -u PYTHONDONTWRITEBYTECODE OPENBLAS_NUM_THREADS=1 $(BIN)/python
NBGRADER := _build/nbgrader/bin/nbgrader

bench: book $(NBGRADER) ## Time everything beside its peer
	$(BENCH) benchmarks/models.py
	$(BENCH) benchmarks/scaling.py
	$(BENCH) benchmarks/latency.py
	$(BENCH) benchmarks/figures.py
	$(BENCH) benchmarks/download.py
	$(BENCH) benchmarks/playground.py
	$(BENCH) benchmarks/grading.py $(NBGRADER)
	$(BENCH) benchmarks/grading.py

$(NBGRADER): | has-python
	$(PYTHON) -m venv _build/nbgrader
	_build/nbgrader/bin/pip install --quiet nbgrader -e .

lock: $(VENV) ## Rewrite requirements.txt from pyproject.toml
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --quiet -o requirements.txt

$(VENV): requirements.txt pyproject.toml | has-python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps -r requirements.txt
	$(BIN)/python -m pip install --quiet --quiet --no-deps --no-build-isolation -e .
	touch $@

$(NPM): package-lock.json | has-node
	npm ci --no-audit --no-fund
	touch $@

has-python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Python 3.11 or newer is needed: install it, or name it with make PYTHON=/path/to/python." >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "Python's venv module is needed: on Debian or Ubuntu, install python3-venv." >&2; exit 1; }

has-node:
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || \
		{ echo "Node.js 20 or newer is needed to build the book: install it from nodejs.org." >&2; exit 1; }
	@command -v npm >/dev/null || \
		{ echo "npm is needed to build the book: install it with Node.js." >&2; exit 1; }

has-latex:
	@command -v xelatex >/dev/null && command -v latexmk >/dev/null || \
		{ echo "XeLaTeX and latexmk are needed for the PDF: docs/publishing.md lists the packages." >&2; exit 1; }
