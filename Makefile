PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test lint bench fairness fuzz gallery lock

demo: $(READY)
	for list in examples/lists/*.yaml; do $(BIN)/muster build $$list || exit; done

test: $(READY)
	$(BIN)/pytest -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks.speed

fairness: $(READY)
	$(BIN)/python -m benchmarks.fairness

fuzz: $(READY)
	MUSTER_FUZZ=1000 $(BIN)/pytest -n auto tests/app/test_fuzz.py tests/render/test_card_layout.py

gallery: $(READY)
	$(BIN)/python -m docs.make_gallery

lock:
	uv pip compile -q --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml -o requirements.lock

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.lock
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@
