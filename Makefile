PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench media demonstrations

play: .venv/.installed
	$(BIN)/python main.py

test: .venv/.installed
	$(BIN)/python -m pytest -n auto

lint: .venv/.linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed
	$(BIN)/python -m benchmarks $(TOPICS)

media: .venv/.installed
	$(BIN)/python -m tools.make_media

demonstrations: .venv/.installed
	$(BIN)/python -m tools.make_demonstrations

.venv/.installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.linters: pyproject.toml .venv/.installed
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group lint
	touch $@
