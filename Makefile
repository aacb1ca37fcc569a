PYTHON ?= python3
NEWEST_PYTHON ?= 3.14
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test proof browsers test-newest test-oldest windows lint bench fairness fitting fuzz gallery lock

demo: $(READY)
	for list in examples/lists/*.yaml; do $(BIN)/muster build $$list || exit; done

test: $(READY)
	$(BIN)/pytest -n auto

# Against the community's own data, which MUSTER_BSDATA leads to. Without it, all is skipped.
proof: $(READY)
	$(BIN)/pytest -n auto -m proof tests/proof

# The phone pages in Firefox and WebKit. WebKit needs a screen.
browsers: $(READY)
	xvfb-run -a $(BIN)/pytest -m other_browsers tests/phone

test-newest: $(READY)
	$(BIN)/uv venv -q --clear --python $(NEWEST_PYTHON) build/newest
	$(BIN)/uv pip install -q --python build/newest -c requirements.lock -e '.[dev]'
	build/newest/bin/pytest -n auto

# With each library at the lowest version that pyproject.toml allows.
test-oldest: $(READY)
	$(BIN)/uv venv -q --clear --python $(BIN)/python build/oldest
	$(BIN)/uv pip compile -q --resolution lowest-direct pyproject.toml -o build/oldest/versions.txt
	$(BIN)/uv pip install -q --python build/oldest -c build/oldest/versions.txt -e '.[dev]'
	build/oldest/bin/pytest -n auto

windows: $(READY)
	tests/windows/run

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks.speed

fairness: $(READY)
	$(BIN)/python -m benchmarks.fairness

fitting: $(READY)
	$(BIN)/python -m benchmarks.fitting

fuzz: $(READY)
	MUSTER_FUZZ=1000 $(BIN)/pytest -n auto tests/app/test_fuzz.py tests/render/test_card_layout.py \
		tests/web/test_random_play.py tests/rules/bsdata/test_bad_data.py

gallery: $(READY)
	$(BIN)/python -m docs.make_gallery

lock:
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml -o requirements.lock

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@
