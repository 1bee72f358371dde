PYTHON ?= python3
VENV ?= .venv
DIST ?= dist
TESTS ?= -n auto
BIN := $(VENV)/bin

.PHONY: play test test-windows bundle bundle-windows lint bench media demonstrations

play: $(VENV)/.installed
	$(BIN)/python main.py

test: $(VENV)/.installed
	$(BIN)/python -m pytest $(TESTS)

test-windows:
	tools/wine.sh -m pytest $(TESTS)

bundle: $(VENV)/.bundler
	$(BIN)/python -m tools.bundle $(DIST)

bundle-windows:
	tools/wine.sh -m tools.bundle $(DIST)/windows

lint: $(VENV)/.linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed
	$(BIN)/python -m benchmarks $(TOPICS)

media: $(VENV)/.installed
	$(BIN)/python -m tools.make_media

demonstrations: $(VENV)/.installed
	$(BIN)/python -m tools.make_demonstrations

$(VENV)/.installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Least Action needs Python 3.11 or later, and $(PYTHON) is %d.%d: install a newer one, and name it as in make PYTHON=python3.13" % sys.version_info[:2])'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

$(VENV)/.linters: pyproject.toml $(VENV)/.installed
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group lint
	touch $@

$(VENV)/.bundler: pyproject.toml $(VENV)/.installed
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group bundle
	touch $@
