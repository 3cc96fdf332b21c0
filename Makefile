PYTHON ?= python3
BIN = .venv/bin
PYTEST = OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile

.PHONY: network run test test-slow lint benchmarks check-downloads

run: network
	$(BIN)/python -m visrec $(ARGS)

test: .venv/requirements-dev.txt network
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: .venv/requirements-dev.txt network
	$(PYTEST) -m slow $(ARGS)

lint: .venv/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: .venv/requirements-dev.txt .venv/requirements-benchmarks.txt network
	$(BIN)/python -m benchmarks $(ARGS)

# Offline, this says so and carries on: every lab works without the pretrained network.
network: .venv/requirements.txt
	@$(BIN)/python -m visrec download network || true

# Needs the internet, so neither the tests nor CI run it.
check-downloads: .venv/requirements.txt
	$(BIN)/python -m scripts.check_downloads

# The copy in .venv records which version of a requirements file is installed.
.venv/%.txt: %.txt requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r $<
	cp $< $@

.PRECIOUS: $(BIN)/pip
$(BIN)/pip:
	$(PYTHON) -m venv .venv
