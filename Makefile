# Each target sets up .venv by itself. To choose the interpreter: make run PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--custom-compile-command "make requirements"
TOO_OLD := Python 3.11 or newer is needed; name one, as in: make run PYTHON=python3.12

.PHONY: run demo check bench screenshots catalogs requirements

run: .venv/.demo
	@$(BIN)/python -m bot run --or-demo

demo: .venv/.demo
	@$(BIN)/python -m bot demo

# The tests start the bot many times, which is quicker with cached bytecode.
check: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest -n 4 --dist worksteal

bench: .venv/.dev
	$(BIN)/python -m benchmarks

screenshots: .venv/.dev
	$(BIN)/python -m docs.screenshots

# Brings bot/chat/languages/*.po up to date with the source. To add a language: make catalogs NEW=it
catalogs: .venv/.demo
	$(BIN)/python -m bot.chat.languages.upkeep $(NEW)

# Pins stay where they are unless asked: make requirements UPGRADE=--upgrade
# The build backend is pinned with the tools, so that the tests can build a wheel offline.
requirements: | $(BIN)/pip
	$(INSTALL) uv
	$(COMPILE) $(UPGRADE) --output-file requirements.txt
	$(COMPILE) $(UPGRADE) --all-extras --constraints requirements.txt --no-annotate \
		--output-file requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("$(TOO_OLD)" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.demo: requirements-dev.txt | $(BIN)/pip
	$(INSTALL) --constraint requirements-dev.txt --editable ".[demo]"
	@touch $@

.venv/.dev: .venv/.demo
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@
