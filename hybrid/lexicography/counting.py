"""Which corpora the lexicon counts over, and which sentences it leaves out."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from hybrid import formats
from hybrid.files import find_files
from hybrid.lexicography.frames import Frames, treebank_propositions
from hybrid.lexicography.tagging import Tagger
from hybrid.lexicography.usage import Usage
from hybrid.lexicography.word_lists import WordLists
from hybrid.overlap import held_out, normalised
from hybrid.tokens import tokenize

# Each corpus with the weight of one of its sentences: gold counts for more than a parser's output.
_CORPORA = {
    "amr/little-prince/train.amr.xz": 4,
    "amr/amr-dictionary/amr-dict-examples.txt": 4,
    "amr/guidelines/amr-guidelines-1_2_5.txt": 4,
    "amr/silver-bamboo/*/main/*.amr.xz": 2,
}
_HELD_OUT = [
    "amr/little-prince/*.amr",
    "mrp-sample/sample/amr/wsj.amr",
    "mrp-sample/pairs/lpps.gold.amr.mrp",
    "drs/boxer-output/sick/sick.silver.amr.xz",
    "drs/pmb-amr-pairs/pairs.amr",
    "syntax/ud-ewt/dev.conllu.xz",
    "syntax/ud-ewt/test.conllu.xz",
]


def count_usage(data: Path, tag: Tagger, lists: WordLists, frames: Frames) -> Usage:
    stems = defaultdict(set, lists.stems)
    for (lemma, _), own in frames.aliases.items():
        stems[lemma].update(frame[:-3] for frame in own)
    usage, seen = Usage(stems), held_out(find_files(data, _HELD_OUT))
    for propositions, weight in ((frames.examples, 0), (treebank_propositions(data), 1)):
        for proposition in propositions:
            if proposition.frame in frames.arguments and normalised("".join(proposition.words)) not in seen:
                usage.add_proposition(proposition, tag(proposition.words), weight)
    for pattern, weight in _CORPORA.items():
        for path in find_files(data, [pattern]):
            for graph in formats.load(path, on_error=lambda _: None):
                if graph.input and normalised(graph.input) not in seen:
                    seen.add(normalised(graph.input))
                    usage.add_graph(graph, tag([token.form for token in tokenize(graph.input)]), weight)
    return usage
