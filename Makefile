PYTHON ?= python3
VENV ?= .venv

# Where Debian keeps nginx.
export PATH := $(PATH):/usr/sbin

# Two installs at once would meet apt's lock.
.NOTPARALLEL:
.PHONY: run test programs check benchmark translations

run: $(VENV)/.installed
	@$(VENV)/bin/avalon serve --or-demo

# Small chunks, or one worker is left with most of tests/stack while the others have finished.
test: programs $(VENV)/.installed-dev
	$(VENV)/bin/pytest -n auto --maxschedchunk 10

programs:
	@sh .ci/install

check: $(VENV)/.installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

benchmark: programs $(VENV)/.installed-dev
	$(VENV)/bin/python -m benchmarks

translations: $(VENV)/.installed
	$(VENV)/bin/avalon update_translations

$(VENV)/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Try: make run PYTHON=python3.12")'
	@PYTHON=$(PYTHON) sh .ci/install venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(VENV)/bin/pip
	@echo "Installing. The first time takes a minute."
	@$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(VENV)/bin/pip
	$(VENV)/bin/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/.installed
