PYTHON ?= python3
BIN := .venv/bin
# Two tests at a time, with one thread each. ARGS=-n0 runs them one by one.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n2

.PHONY: lab test test-slow test-all lint notebooks benchmark faults site check-site

lab: .venv/has-present  ## works on a copy; ARGS=notebooks opens the originals
	$(BIN)/python -m pca_explainer open $(ARGS)

test: .venv/has-test .venv/has-site  ## needs no browser
	$(PYTEST) --dist=loadfile $(ARGS)

test-slow: .venv/has-test .venv/has-site node_modules  ## needs Chromium and npm
	$(PYTEST) --dist=loadgroup $(or $(ONLY),tests/book tests/browser tests/sweeps) $(ARGS)

test-all: test test-slow

lint: .venv/has-test .venv/has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx eslint .

notebooks: .venv/has-test  ## re-execute the notebooks in place, with stills
	$(BIN)/python -m tools.refresh_notebooks $(ARGS)

benchmark: .venv/has-benchmark .venv/has-site
	$(BIN)/python -m tools.benchmark $(ARGS)

faults: .venv/has-test  ## plant known faults in a copy, and see the tests catch each
	$(BIN)/python -m tools.plant_faults

site: .venv/has-site  ## the book and JupyterLite; PYODIDE=tarball gives JupyterLite a Pyodide
	$(BIN)/python -m tools.build_site $(if $(PYODIDE),--pyodide "$(PYODIDE)") --address "$(ADDRESS)"

check-site: .venv/has-test
	$(BIN)/python -m tools.check_site

node_modules: package.json  ## ESLint, and axe-core for the accessibility tests
	npm install --silent --no-package-lock
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	@touch $@
