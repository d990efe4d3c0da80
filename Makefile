# `make help` lists the targets. They need Python 3.11 or later, a C++ compiler and make.

PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/installed
SIM := $(BIN)/python -m eccop_sim
C_FILES = $(shell find firmware sim tests -name '*.[ch]' -o -name '*.cpp')

.PHONY: help setup demo test quick lint format generate

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

$(VENV): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
	    sys.exit("eccop needs Python 3.11 or later: name one with make PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,synth]'
	@touch $@

setup: $(VENV) ## Install the Python packages, Verilator and the C libraries' sources
	$(SIM) setup

demo: setup ## Sign and verify on three curves, on the RTL
	$(BIN)/eccop demo

test: lint ## Lint, then run every test
	$(BIN)/pytest -n auto

quick: setup ## Run the tests that take a few seconds at most
	$(BIN)/pytest -n auto -m 'not slow and not microblaze'

lint: setup ## Check style and types in Python, C, SystemVerilog and Tcl
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	$(SIM) verilator --lint-only -Wall -F rtl/eccop.f --top-module eccop

format: $(VENV) ## Rewrite the sources in the style that lint checks
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(C_FILES)

generate: $(VENV) ## Rewrite the files that are generated from isa/ and the programs
	$(BIN)/python -m eccop_isa.generate
	$(BIN)/python firmware/programs/generate.py
