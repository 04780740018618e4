PYTHON ?= python3
BIN := .venv/bin

.PHONY: install reproduce test lint reference docs benchmark

install: .venv/installed

reproduce: .venv/installed
	$(BIN)/fuzzbench reproduce $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change that is meant to move the numbers.
reference: .venv/installed
	$(BIN)/fuzzbench reproduce --fresh --out results/reference
	$(BIN)/fuzzbench run choose_c --fresh --out results/reference/choose_c
	cd results/reference && rm -f index.html */*.pdf */*.html */*.bib */study.json */repeat.yaml \
		*/statistics.tex */ranks.png */spread.png */objectives.png */time.png
	$(MAKE) docs

docs: .venv/installed
	$(BIN)/python docs/generate.py

benchmark: .venv/installed-benchmark
	$(BIN)/pip install -q --no-deps fuzzy-c-means==2.3.1
	$(BIN)/python benchmarks/run.py $(NAME)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
