"""The oracle round trip: gold graphs through our tokens, the model's classes, the tree and the machine."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from common import DATA

from hybrid import formats
from hybrid.files import shipped
from hybrid.frameworks import LEARNT, rebuild
from hybrid.neural.storage import load_model
from hybrid.neural.vocabulary import NO_FRAGMENT, Vocabulary
from hybrid.resolve.fragments import Analysis, Fragment, Link, Word
from hybrid.tokens import Token, spell, tokenize
from hybrid.training.classes import UNKNOWN, Numbering, Targets
from hybrid.training.development import own_score

GOLD = {
    "eds": "eds/redwoods/wsj20.mrp.xz",
    "dm": "dm/redwoods-derived/wsj20.mrp.xz",
    "psd": "mrp-sample/sample/psd/wsj.mrp",
    "ucca": "ucca/ewt/dev.mrp.xz",
    "amr": "amr/little-prince/dev.amr",
}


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
    model = load_model(shipped("models") / "english")
    for name, path in GOLD.items():
        framework, vocabulary, gold = LEARNT[name], model.vocabularies[name], list(formats.load(DATA / path))
        numbering, plain, by_classes = Numbering(vocabulary, tree=False), [], []
        for graph in framework.align(gold):
            tokens = tokenize(graph.input or "")
            whole = framework.analyse(graph, tokens)
            known = from_classes(numbering.targets(tokens, whole), tokens, vocabulary)
            plain.append(rebuild(graph, tokens, whole, vocabulary))
            by_classes.append(rebuild(graph, tokens, known, vocabulary))
        scores = (100 * own_score(gold, rebuilt).f1 for rebuilt in (plain, by_classes))
        print("{}, {}: {:.2f}; with the model's classes alone, {:.2f}".format(name, path, *scores))


if __name__ == "__main__":
    main()
