"""Model-labelled names for the name tagger to learn from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

import torch

from hybrid.frameworks import names
from hybrid.graph import Anchor, Graph
from hybrid.neural.device import fastest_type
from hybrid.tokens import tokenize
from hybrid.training.pretrained import import_transformers

TEACHER = "dslim/bert-base-NER"
_KINDS = {"PER": "person", "LOC": "place", "ORG": "organization", "MISC": "other"}
_CHUNK = 4096
_BATCH = 32


def label(texts: Iterable[str]) -> Iterator[Graph]:
    """Each text with the names that `TEACHER` finds in it. The teacher is downloaded if it is not cached."""
    transformers = import_transformers()
    tokenizer = transformers.AutoTokenizer.from_pretrained(TEACHER)
    teacher = transformers.AutoModelForTokenClassification.from_pretrained(TEACHER)
    teacher.to(fastest_type(teacher.device))
    unread = iter(texts)
    while chunk := list(islice(unread, _CHUNK)):
        graphs = {}
        ordered = sorted(chunk, key=len)
        for start in range(0, len(ordered), _BATCH):
            batch = ordered[start : start + _BATCH]
            tokens = list(map(tokenize, batch))
            forms = [[token.form for token in sentence] for sentence in tokens]
            inputs = tokenizer(forms, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt")
            with torch.inference_mode():
                classes = teacher(**inputs).logits.argmax(-1).tolist()
            for row, text in enumerate(batch):
                first_pieces = dict(reversed(list(zip(inputs.word_ids(row), classes[row], strict=True))))
                tags = [teacher.config.id2label[first_pieces.get(index, 0)] for index in range(len(tokens[row]))]
                graphs[text] = names.to_graph(text, _names([token[1:] for token in tokens[row]], tags))
        yield from map(graphs.__getitem__, chunk)


def _names(anchors: list[Anchor], tags: list[str]) -> list[tuple[Anchor, str, str]]:
    found: list[tuple[Anchor, str, str]] = []
    previous = "O"
    for (start, end), tag in zip(anchors, tags, strict=True):
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            start = found.pop()[0][0]
        if tag != "O":
            found.append(((start, end), _KINDS[tag[2:]], ""))
        previous = tag
    return found
