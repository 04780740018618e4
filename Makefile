PYTHON ?= python3
BIN := .venv/bin

.PHONY: install reproduce test lint reference benchmark

install: .venv/installed

reproduce: .venv/installed
	$(BIN)/fuzzbench reproduce $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -q $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# After a change that is meant to move the numbers.
reference: .venv/installed
	$(BIN)/fuzzbench reproduce --out results/reference
	$(BIN)/fuzzbench run choose_c --out results/reference/choose_c

benchmark: .venv/installed-benchmark
	$(BIN)/pip install -q --no-deps fuzzy-c-means==2.3.1
	$(BIN)/python benchmarks/$(or $(NAME),fcm_peers).py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
