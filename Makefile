# Every target makes the environment that it needs, in $(VENV).
PYTHON ?= python3
VENV ?= .venv
TREE_SITTER ?= tree-sitter

BIN := $(VENV)/bin
GRAMMAR := sfsaudit/prose/grammar
BUILD_INPUTS := pyproject.toml setup.py $(shell find sfsaudit -name '*.[ch]')

.PHONY: help install develop demo test check docs examples weights links grammar

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

install: $(VENV)/.installed ## Install sfsaudit as .venv/bin/sfsaudit

develop: $(VENV)/.developing ## Install it with the tools for tests and checks

demo: $(VENV)/.installed ## Review a fictional report with faults
	$(BIN)/sfsaudit review examples/reports/faulty-2014.txt

test: $(VENV)/.developing ## Run the tests
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal

check: $(VENV)/.developing ## Check style, types, the direction of imports and the C sources
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(CC) -fsyntax-only -std=c11 -Wall -Wextra -Werror -DPy_LIMITED_API=0x030B0000 \
		-isystem "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')" \
		$(filter-out %/parser.c,$(filter %.c,$(BUILD_INPUTS)))

docs: $(VENV)/.installed ## Write docs/rules.md from the rule files
	$(BIN)/python -m scripts.rule_reference

examples: $(VENV)/.installed ## Write examples/reports from tests/cases
	$(BIN)/python -m scripts.make_examples

weights: $(VENV)/.developing ## Fit the weights of cell recovery again; needs ../shared
	$(BIN)/python -m scripts.fit_unwrapping ../shared/reports/cells/*.json

links: $(VENV)/.developing ## Fit the ledger's weights again; takes about seven minutes
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[fit]'
	$(BIN)/python -m scripts.fit_links

grammar: ## Write parser.c from grammar.js; needs the tree-sitter CLI 0.26.7
	@command -v $(TREE_SITTER) >/dev/null || { echo 'no tree-sitter CLI: see "A kind of figure" in CONTRIBUTING.md' >&2; exit 1; }
	cd $(GRAMMAR) && $(TREE_SITTER) generate --abi 14 --js-runtime native

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("sfsaudit needs Python 3.11 or later; try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q sfsaudit
	@touch $@

$(VENV)/.developing: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q sfsaudit
	@touch $@ $(VENV)/.installed
