PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint benchmarks

run: .venv/requirements.txt
	$(BIN)/python -m visrec $(ARGS)

test: .venv/requirements-dev.txt
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: .venv/requirements-dev.txt
	$(BIN)/python -m benchmarks $(ARGS)

# The copy in .venv records which version of a requirements file is installed.
.venv/%.txt: %.txt requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r $<
	cp $< $@

.PRECIOUS: $(BIN)/pip
$(BIN)/pip:
	$(PYTHON) -m venv .venv
