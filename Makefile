PYTHON ?= python3
BIN := .venv/bin
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
APT_INSTALL := $(SUDO) apt-get update && $(SUDO) apt-get install -y --no-install-recommends
PIP_INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test test-nights test-services lint types bench pictures vendor browser

run: .venv/installed
	$(BIN)/wideturn $(ARGS)

# A browser test often waits, so a third worker keeps two cores busy.
test: .venv/installed-dev browser
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

test-nights: .venv/installed-dev browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m nights $(ARGS)

test-services: .venv/installed-dev browser node_modules/.package-lock.json
	$(BIN)/pytest -m services $(ARGS)

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python .ci/browser_types.py | diff -q - static/types.d.ts || (echo "Run: make types"; false)
	npx biome ci --error-on-warnings
	npx tsc
	node .ci/compat/check.mjs

types: .venv/installed-dev
	$(BIN)/python .ci/browser_types.py > static/types.d.ts
	$(BIN)/wideturn schema > docs/scene.schema.json

bench: .venv/installed-dev browser
	$(BIN)/python -m e2e.bench $(ARGS)

pictures: .venv/installed-dev browser
	$(BIN)/python -m e2e.pictures

vendor: node_modules/.package-lock.json
	node .ci/vendor.mjs

browser: .venv/installed-dev
	@if command -v chromium-headless-shell || command -v chromium \
		|| command -v chromium-browser || command -v google-chrome; then :; \
	elif grep -qs '^ID=debian' /etc/os-release; then $(APT_INSTALL) chromium-headless-shell fonts-liberation; \
	else $(BIN)/playwright install --with-deps chromium; fi >/dev/null

# Debian ships Python without the part of venv that installs pip.
$(BIN)/pip:
	$(PYTHON) -c 'import ensurepip' 2>/dev/null || ($(APT_INSTALL) python3-venv)
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP_INSTALL) --editable '.[dev,cluster]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
