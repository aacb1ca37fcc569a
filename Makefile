PYTHON ?= python3
NEWEST_PYTHON ?= 3.14
BIN := .venv/bin
READY := .venv/ready
APP_READY := build/app-wheels.ready
WITH_PAGES := -m 'not proof and not app and not other_browsers'

.PHONY: demo app try-app test test-pages test-app proof browsers test-newest test-oldest windows lint bench bounds fairness fitting fuzz gallery lock

demo: $(READY)
	for list in examples/lists/*.yaml; do $(BIN)/muster build $$list || exit; done

# With CATALOGS=DIR, it has that folder's games too.
app: $(APP_READY)
	$(BIN)/python -m app_site output/app $(if $(CATALOGS),--catalogs "$(CATALOGS)")

try-app:
	@echo "The app is at http://127.0.0.1:8521/ until Ctrl-C."
	@$(PYTHON) -m http.server 8521 --bind 127.0.0.1 --directory output/app

test: $(READY)
	$(BIN)/pytest -n auto

# The browser builder and the phone pages, in Chromium.
test-pages: $(READY)
	$(BIN)/pytest -n auto -m pages

# The built app, in Chromium.
test-app: $(APP_READY)
	$(BIN)/pytest -n auto -m app tests/browser

# Against the community's own data, which MUSTER_BSDATA leads to. Without it, all is skipped.
proof: $(READY)
	$(BIN)/pytest -n auto -m proof tests/proof

# The phone pages and the app, in Firefox and WebKit. WebKit needs a screen.
browsers: $(APP_READY)
	xvfb-run -a $(BIN)/pytest -m other_browsers tests/phone tests/browser

test-newest: $(READY)
	$(BIN)/uv venv -q --clear --python $(NEWEST_PYTHON) build/newest
	$(BIN)/uv pip install -q --python build/newest -c requirements.lock -e '.[dev]'
	build/newest/bin/pytest -n auto $(WITH_PAGES)

# With each library at the lowest version that pyproject.toml allows.
test-oldest: $(READY)
	$(BIN)/uv venv -q --clear --python $(BIN)/python build/oldest
	$(BIN)/uv pip compile -q --resolution lowest-direct pyproject.toml -o build/oldest/versions.txt
	$(BIN)/uv pip install -q --python build/oldest -c build/oldest/versions.txt -e '.[dev]'
	build/oldest/bin/pytest -n auto $(WITH_PAGES)

windows: $(READY)
	tests/windows/run

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(APP_READY)
	$(BIN)/python -m benchmarks.speed

bounds: $(READY)
	$(BIN)/python -m benchmarks.bounds

fairness: $(READY)
	$(BIN)/python -m benchmarks.fairness

fitting: $(READY)
	$(BIN)/python -m benchmarks.fitting

fuzz: $(READY)
	MUSTER_FUZZ=1000 $(BIN)/pytest -n auto $(WITH_PAGES) tests/app/test_fuzz.py tests/render/test_card_layout.py \
		tests/web/test_random_play.py tests/rules/bsdata/test_bad_data.py

gallery: app
	$(BIN)/python -m docs.make_gallery

lock:
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml -o requirements.lock

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

$(APP_READY): $(READY) app_site/wheels.txt app_site/package-lock.json
	@command -v npm >/dev/null || { echo "Building the app needs Node.js 20 or later, with npm."; exit 1; }
	cd app_site && npm ci --silent --no-audit --no-fund
	rm -rf build/app-wheels
	$(BIN)/uv pip install -q --python $(BIN)/python --target build/app-wheels --no-deps \
		--only-binary :all: --python-version 3.14 --python-platform wasm32-pyemscripten_2026_0 \
		-c requirements.lock -r app_site/wheels.txt
	touch $@
