"""The oracle round trip: gold graphs through our tokens, the model's classes, the tree and the machine."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from common import DATA

import hybrid
from hybrid import formats
from hybrid.files import shipped
from hybrid.frameworks import PARSED
from hybrid.neural.model import Model
from hybrid.neural.vocabulary import NO_FRAGMENT, Vocabulary
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.fragments import Analysis, Fragment, Link, Word
from hybrid.resolve.oracle import oracle
from hybrid.resolve.tree import to_tree
from hybrid.tokens import Token, spell, tokenize
from hybrid.training.classes import UNKNOWN, Numbering, Targets

GOLD = {"eds": "eds/redwoods/wsj20.mrp.xz", "dm": "dm/redwoods-derived/wsj20.mrp.xz"}


def from_classes(targets: Targets, tokens: Sequence[Token], vocabulary: Vocabulary) -> Analysis:
    """What a perfect network would say: whatever has no class comes out wrong."""
    spans = ((first - 1, last - 1) for first, last in targets.spans.tolist())
    fragments: list[Fragment | None] = []
    for token, (shape, word, edit) in zip(tokens, targets.fragments.tolist(), strict=True):
        if shape == NO_FRAGMENT:
            fragments.append(None)
            continue
        own = list(islice(spans, len(vocabulary.shapes[shape].parts)))
        stem = None if edit == UNKNOWN else vocabulary.stem(vocabulary.edits[edit], token.form, spell(tokens, *own[0]))
        fragments.append(
            Fragment(
                vocabulary.shapes[shape], Word("?") if word == UNKNOWN else vocabulary.words[word], stem or "?", own
            )
        )
    links = [
        Link(source - 1, target - 1, vocabulary.bundles[bundle]) for source, target, bundle in targets.links.tolist()
    ]
    return Analysis(fragments, links)


def main() -> None:
    model = Model.load(shipped("models") / "english")
    for name, path in GOLD.items():
        vocabulary, gold, rebuilt = model.vocabularies[name], list(formats.load(DATA / path)), []
        numbering = Numbering(vocabulary)
        for graph in gold:
            tokens = tokenize(graph.input or "")
            analysis = from_classes(numbering.targets(tokens, PARSED[name].analyse(graph, tokens)), tokens, vocabulary)
            rebuilt.append(
                Derivation(graph.input or "", tokens, oracle(analysis, to_tree(analysis))).build(name, graph.id)
            )
        print(f"{name}, wsj20: {100 * hybrid.score(gold, rebuilt).f1:.2f}")


if __name__ == "__main__":
    main()
