# `make help` lists the targets. They need Python 3.11 or later, a C++ compiler and make.

PYTHON ?= python3
BIN := .venv/bin
VENV := .venv/installed
ULX3S_TOOLS := .venv/installed-ulx3s
TCL_TOOLS := .venv/tclint/bin
TCL_FILES := fusesoc vivado tests/vivado
SIM := $(BIN)/python -m eccop_sim
EVIDENCE := PYTHONPATH=tests/host:tests/rtl $(BIN)/python tests/evidence
C_FILES = $(shell find firmware host/pkcs11 scripts sim tests -name '*.[ch]' -o -name '*.cpp')
RECORD := $(BIN)/eccop synth --record rtl/routes.csv
ROUTED := 192-small+sha2 288-small 288-balanced 288-fast 544-balanced
ESTIMATED := 544-fast+448 544-fast+448+sha2 192-small+k163
SEEDS := 1 2 3
BENCH := $(BIN)/eccop bench --data docs/performance.json --page docs/performance.md --readme README.md

# The tests start hundreds of Pythons, and with this set each would compile the packages anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help setup demo test quick lint format generate route bench study stale proofs faults leakage soak coverage suites tls dist firmware soc-clocks ulx3s ulx3s-load bitstream vitis program

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile

$(VENV): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or \
	    sys.exit("eccop needs Python 3.11 or later: name one with make PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev,litex,soc,synth]'
	@touch $@

$(ULX3S_TOOLS): $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[ulx3s]'
	@touch $@

# tclint and mypy need different versions of pathspec, so they cannot share an environment.
$(TCL_TOOLS)/tclint: | $(VENV)
	$(PYTHON) -m venv .venv/tclint
	$(TCL_TOOLS)/pip install --quiet --disable-pip-version-check tclint==0.9.0

setup: $(VENV) ## Install the Python packages, Verilator and the C libraries' sources
	$(SIM) setup

demo: setup ## Sign and verify on three curves, then X448 and back, on the RTL
	$(BIN)/eccop demo

test: lint ## Lint, then run the tests; ECCOP_FULL=1 adds the longest cases
	$(BIN)/pytest -n auto --dist worksteal

quick: setup ## Run the tests that take a few seconds at most
	$(BIN)/pytest -n auto --dist worksteal -m 'not slow and not microblaze'

lint: setup $(TCL_TOOLS)/tclint ## Check style and types in Python, C, SystemVerilog and Tcl
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	$(SIM) verilator --lint-only -Wall -F rtl/eccop.f vivado/eccop_axi.v --top-module eccop_axi
	$(SIM) verilator --lint-only -Wall -F rtl/eccop.f --top-module eccop +define+ECCOP_ASSERTIONS \
	    -GKoblitzProcessors=3 -GKoblitzConverters=2 -GKoblitzDigit=11 -GTrng=1
	for top in eccop_wishbone eccop_apb; do $(SIM) verilator --lint-only -Wall -F rtl/eccop.f \
	    -F rtl/buses.f --top-module $$top -GWidth=192 -GLanes=1 -GOneClock=1 || exit; done
	$(SIM) verilator --lint-only -Wall --timescale 1ps/1ps sim/native/soc/cpu.vlt -F rtl/eccop.f \
	    -F rtl/buses.f "$$($(SIM) cpu)" -F soc/soc.f --top-module eccop_soc
	$(TCL_TOOLS)/tclint $(TCL_FILES)

format: $(VENV) ## Rewrite the sources in the style that lint checks
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format
	@$(BIN)/clang-format -i $(C_FILES)

generate: $(VENV) ## Rewrite the files that are generated from isa/ and the programs
	$(BIN)/python scripts/generate.py

route: $(VENV) ## Place and route the benchmark's builds, for hours, into rtl/routes.csv
	for build in $(ROUTED); do for seed in $(SEEDS); do \
	    $(RECORD) --build $$build --route --seed $$seed || exit; done; done
	for build in $(ESTIMATED); do $(RECORD) --build $$build || exit; done

bench: setup ## Count the cycles that may have changed, and rewrite docs/performance.md and the README
	$(BENCH)

study: setup ## The same, with the K-163 engine's slow study of digit sizes
	$(BENCH) --study

stale: $(VENV) ## Say whether the routes and those pages are of today's RTL and firmware
	@$(BENCH) --check

proofs: setup ## Run the formal proofs at their larger sizes
	ECCOP_FULL=1 $(BIN)/pytest tests/formal

faults: setup ## Flip a bit of the core in thousands of calls at each protection level
	$(EVIDENCE)/faults.py $(OPTIONS)

leakage: setup ## Run the t-test on simulated toggles, and redraw docs/leakage.svg
	$(EVIDENCE)/leakage.py

soak: setup ## Run 10,000 mixed operations, with resets, against python-ecdsa and OpenSSL
	$(EVIDENCE)/soak.py $(OPTIONS)

coverage: setup ## List the RTL's lines that the tests never reach
	$(EVIDENCE)/coverage_report.py

suites: setup ## Run four of Mbed TLS's own suites on the PSA driver, and rewrite docs/psa.md's table
	$(BIN)/python tests/psa/suites.py

tls: setup ## Shake hands with OpenSSL from the MicroBlaze, and rewrite docs/tls.md's figures
	@$(BIN)/python scripts/tls_report.py docs/tls.md

dist: $(VENV) ## Build a source package, and from it a wheel with the default board, in dist/
	$(BIN)/python -m build

firmware: setup ## Link the MicroBlaze images in build/firmware, and measure them in QEMU
	@$(BIN)/python scripts/firmware_report.py build/firmware $(PAGE)

soc-clocks: setup ## Count the C calls' clocks on the simulated SoC, and rewrite docs/ulx3s.md's tables
	@$(BIN)/python scripts/soc_report.py docs/ulx3s.md

ulx3s: $(ULX3S_TOOLS) ## Build the ULX3S 85F's bitstream with open tools; SEED=2 changes the placement
	$(BIN)/python scripts/ulx3s.py build/ulx3s $(SEED:%=--seed %)

ulx3s-load: ## Load that bitstream into the ULX3S, with openFPGALoader
	@test -f build/ulx3s/eccop.bit || { echo 'error: no bitstream: run make ulx3s' >&2; exit 1; }
	@command -v openFPGALoader >/dev/null || \
	    { echo 'error: openFPGALoader is needed (in Debian, openfpgaloader)' >&2; exit 1; }
	openFPGALoader --board ulx3s build/ulx3s/eccop.bit

bitstream: ## Build the KC705 design with Vivado; BUILD=288-fast, CORE_MHZ=150, RETRY=0 change it
	vivado -mode batch -nolog -nojournal -source vivado/build.tcl \
	    $(if $(BUILD)$(CORE_MHZ)$(RETRY),-tclargs) \
	    $(BUILD:%=build=%) $(CORE_MHZ:%=mhz=%) $(RETRY:%=retry=%)

vitis: $(VENV) ## Build the server with Vitis, and merge it into the bitstream
	ECCOP_MBEDTLS_DIR="$$($(SIM) source mbedtls)" \
	  ECCOP_LIBTOMCRYPT_DIR="$$($(SIM) source libtomcrypt)" vitis -s vivado/firmware.py

program: ## Load that bitstream into the KC705
	vivado -mode batch -nolog -nojournal -source vivado/program.tcl
