"""AMR, Abstract Meaning Representation (Banarescu et al. 2013), whose graphs are not anchored in their words.

For training, `align` finds each node's words and `analyse` cuts the result into fragments. After parsing, `finish`
turns the machine's graph into an AMR. `notation` describes the graphs in between.
"""

from __future__ import annotations

from collections.abc import Sequence

from hybrid.frameworks.amr.analysis import analyse, named_spans, read_inventory
from hybrid.frameworks.amr.finishing import finish
from hybrid.graph import Graph

__all__ = ["UNIQUE_ROLES", "align", "analyse", "finish", "named_spans", "read_inventory"]

UNIQUE_ROLES = frozenset({*(f"ARG{number}" for number in range(10)), "name", "unit", "coreference"})
"""Labels that at most one edge out of a node may have."""


def align(graphs: Sequence[Graph]) -> list[Graph]:
    """Anchor each graph in its sentence, in the form that `analyse` takes. A larger corpus aligns a little better.

    A graph without a sentence, or of which nothing is found in its sentence, comes back with no nodes.
    """
    from hybrid.frameworks.amr import aligner  # only training needs it

    return aligner.align(graphs)
