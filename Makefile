# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo setup test test-long lint bench docs pictures

demo: .venv/.has-program
	$(BIN)/fightlog demo

# All that the tests, lint and the benchmarks need, in one install.
setup: node_modules/.installed .venv/.has-all

# Most of what it installs is never imported, so nothing is compiled until it is.
.venv/.has-all: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[test,lint,bench]'
	touch $@ .venv/.has-program .venv/.has-test .venv/.has-lint .venv/.has-bench

# Without npm, the accessibility tests are skipped.
test: .venv/.has-test $(if $(shell command -v npm),node_modules/.installed)
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

# Every folder in which something reads LONG.
test-long: .venv/.has-test
	FIGHTLOG_LONG=1 $(BIN)/pytest --numprocesses auto $(sort $(dir $(shell grep -rlw LONG --include='*.py' tests/*/)))

lint: .venv/.has-lint .venv/.has-bench node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	node_modules/.bin/eslint fightlog/pages/static
	mkdir -p build && $(BIN)/fightlog schema --api > build/openapi.json
	node_modules/.bin/openapi-typescript build/openapi.json --default-non-nullable false --output build/openapi.d.ts
	node_modules/.bin/tsc
	node_modules/.bin/prettier --check --log-level warn 'fightlog/pages/**/*.{js,ts}'

bench: .venv/.has-bench
	$(BIN)/python -m benchmarks

docs: .venv/.has-program
	$(BIN)/python -m tools.reference docs/commands.md
	$(BIN)/python -m tools.diagrams docs/machines.md
	$(BIN)/python -m tools.hooks docs/hooks.md
	$(BIN)/python -m tools.options docs/*.md

pictures: .venv/.has-test
	FIGHTLOG_PICTURES=1 $(BIN)/pytest tests/table/browser/test_tutorial.py -k chromium

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Fightlog needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.has-program: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@
