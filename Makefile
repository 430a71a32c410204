PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint chromium

setup: .venv/installed

run: setup
	$(BIN)/augment app

test: .venv/installed-dev chromium
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

# The browser tests take the system's Chromium. Failing that, they get Debian's, or else Playwright's.
chromium: .venv/installed-dev
	@command -v chromium >/dev/null || \
	if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; \
	then apt-get update -qq && apt-get install -y -qq chromium fonts-noto-cjk; \
	else $(BIN)/playwright install chromium; fi
