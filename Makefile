PYTHON ?= python3
# PyPI's torch for Linux is a CUDA build of several GB. Where pip can already find the CPU build, it takes that.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
export HYBRID_DATA ?= ../shared/data

define make_venv
	$(PYTHON) -m venv $(1)
	$(1)/bin/pip install -q -c constraints.txt torch || $(1)/bin/pip install -q -c constraints.txt torch --index-url $(TORCH_INDEX)
endef

.PHONY: demo test results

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
	set -e; for name in oracle parser_accuracy parser_speed converter_accuracy converter_coverage converter_speed scorer_speed; do \
		.venv/bin/python benchmarks/$$name.py; done

.venv/installed: pyproject.toml constraints.txt
	$(call make_venv,.venv)
	.venv/bin/pip install -q -c constraints.txt -e '.[test]'
	touch $@
