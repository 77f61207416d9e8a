PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo web test bench check check-page format format-page lock

# Status 1 means "the pod is Pending", which is what the demo shows.
demo: $(READY)
	@$(BIN)/podfit explain checkout -n shop --from examples/shop.yaml; test $$? -eq 1

web: $(READY)
	@$(BIN)/podfit web

# Each file runs in one worker, since its tests share a control plane or a browser tab.
# Files keep their order, so that a worker starts its browser once. Memory limits the workers.
test: $(READY)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile --no-loadscope-reorder

# Needs the control plane, 3 GB of disk and a quiet machine: see docs/performance.md.
bench: $(READY)
	$(BIN)/python -m benchmarks

check: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff format
	$(BIN)/ruff check --fix

# These two need Node.js.
check-page: node_modules
	npm run check

format-page: node_modules
	npm run format

# Needs uv.
lock:
	uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --quiet --output-file requirements.lock

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

$(READY): pyproject.toml requirements.lock package-lock.json browser/wheels.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
