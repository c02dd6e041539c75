PYTHON ?= python3
BIN := .venv/bin
CATALOGS := $(patsubst %.po,%.mo,$(wildcard locales/*/LC_MESSAGES/*.po))

.PHONY: run check test train lint bench fuzz catalogs messages

run: .venv/installed catalogs
	$(BIN)/regista chat

check: lint catalogs
	$(BIN)/pytest -q -n 2 --dist loadfile --ignore tests/adapters --ignore tests/fuzz -m "not slow"

train: .venv/installed-dev catalogs
	$(BIN)/python -m tools.train

test: lint catalogs
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev catalogs
	$(BIN)/python -m benchmarks $(ONLY)

fuzz: .venv/installed-dev catalogs
	$(BIN)/python -m benchmarks.fuzz 10 $(ONLY)

catalogs: $(CATALOGS)

messages: .venv/installed
	$(BIN)/python tools/update_catalogs.py

%.mo: %.po | .venv/installed
	$(BIN)/pybabel -q compile --use-fuzzy -i $< -o $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@
