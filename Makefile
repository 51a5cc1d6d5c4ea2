PYTHON ?= python3
# PyPI's torch for Linux is a CUDA build of several GB. Where pip can already find the CPU build, it takes that.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
export HYBRID_DATA ?= ../shared/data

define make_venv
	$(PYTHON) -m venv $(1)
	$(1)/bin/pip install -q -c constraints.txt torch || $(1)/bin/pip install -q -c constraints.txt torch --index-url $(TORCH_INDEX)
endef

.PHONY: demo test results bench fuzz

demo:
	$(call make_venv,.venv-demo)
	.venv-demo/bin/pip install -q -c constraints.txt .
	.venv-demo/bin/python -I examples/demo.py

test: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/pytest -q

results: .venv/installed
	set -e; for name in oracle aligner parser_accuracy fine_tuning endurance limits sentence_splitting corpus_agreement converter_accuracy converter_coverage; do \
		.venv/bin/python benchmarks/$$name.py; done

# SuPar is a peer to time; its own dependencies no longer install.
bench: .venv/installed
	.venv/bin/pip install -q --no-deps supar==1.1.4 dill
	set -e; for name in parser_speed interfaces converter_growth features service training_speed scorer_speed; do \
		.venv/bin/python benchmarks/$$name.py; done

fuzz: .venv/installed
	.venv/bin/python fuzz/readers.py --seconds 300

# The ucca package reads back what we write. It pins a spaCy that no longer builds, and that its reader does not need.
.venv/installed: pyproject.toml constraints.txt
	$(call make_venv,.venv)
	.venv/bin/pip install -q -c constraints.txt -e '.[test]'
	.venv/bin/pip install -q --no-deps ucca==1.3.11
	touch $@
