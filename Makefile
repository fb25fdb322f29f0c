PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed node_modules/.installed
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve site test lint browser bench screenshot lock

serve: $(READY)
	$(BIN)/mkdocs serve --livereload --open

site: $(READY)
	$(BIN)/mkdocs build --strict

test: browser lint site
	node --test tests/site_js/*.test.js
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

browser: $(READY)
	$(BIN)/python -m tools.browser

bench: browser site
	$(BIN)/python -m bench

screenshot: browser site
	$(BIN)/python -m tools.screenshot

# Needs uv. Its own uv.lock would tie the project to one registry's addresses.
lock:
	uv pip compile --quiet pyproject.toml --group dev --universal --python-version 3.11 \
		--generate-hashes --custom-compile-command "make lock" -o requirements.lock

.venv/.installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --require-hashes -r requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

node_modules/.installed: package-lock.json
	npm ci
	touch $@
