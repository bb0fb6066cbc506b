PYTHON ?= $(shell command -v python3.15 || echo python3)
BENCH ?= run
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal -rfEs

.PHONY: help demo test test-all lint bench

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

demo: .venv/has-sqlmine ## Make a sample shop in demo.duckdb and mine it
	$(BIN)/sqlmine demo

test: .venv/has-dev ## Run the tests, and list those skipped for a missing program; ARGS='-m "not slow"' goes to pytest
	$(PYTEST) $(ARGS)

test-all: .venv/has-all ## Run every test; it needs PostgreSQL, Java 17, Chromium and the sqlite3 shell
	$(PYTEST) --skip-no-program $(ARGS)

lint: .venv/has-dev ## Check style, formatting, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench ## Time sqlmine beside other miners; BENCH=sources or another script of benchmarks/, and ARGS go to it
	$(BIN)/python benchmarks/$(BENCH).py $(ARGS)

# Each has-* file records an install, which is repeated when pyproject.toml changes.
.venv/has-sqlmine: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-dev .venv/has-bench: .venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/has-sqlmine

.venv/has-all: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,postgres,report,spark]'
	@touch $@ .venv/has-dev .venv/has-sqlmine

$(BIN)/pip:
	$(PYTHON) -m venv .venv
