"""The way of a chunk of sentences through the network and the rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hybrid.errors import HybridError, LimitError, ModelError, Place, UsageError
from hybrid.frameworks import LEARNT, ud
from hybrid.graph import FLAVORS, Graph
from hybrid.limits import MOST_TOKENS, check_size
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.oracle import oracle
from hybrid.sentence import Parse, Request, Sentence
from hybrid.syntax import Syntax
from hybrid.tokens import Token, tokenize

if TYPE_CHECKING:
    from hybrid.neural.predictor import Predictor


class Pipeline:
    def __init__(self, predictor: Predictor, folder: Path | None = None) -> None:
        self._predictor = predictor
        self.frameworks = tuple(name for name in FLAVORS if name in predictor.model.scorers)

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> Pipeline:
        # Importing torch takes seconds, which `convert` and `score` should not pay.
        from hybrid.neural.device import find_device
        from hybrid.neural.predictor import Predictor
        from hybrid.neural.storage import load_model

        target = find_device(device)
        return cls(Predictor(load_model(folder).to(target)), folder)

    def check(self, request: Request) -> None:
        """Refuse what this model cannot do."""
        for framework in request.frameworks:
            if framework not in self.frameworks:
                raise ModelError(f"this model parses {' and '.join(self.frameworks)}, not {framework}")
        if request.mode in ("symbolic", "hybrid") or (request.syntax and not self._predictor.model.has_companion):
            raise ModelError("this model has no companion parser")

    def run(self, sentences: Sequence[Sentence], request: Request) -> Iterator[Parse | HybridError]:
        """One result for each sentence, in order."""
        items = list(map(_tokens, sentences))
        good = [(index, item) for index, item in enumerate(items) if isinstance(item, list)]
        p = self._predictor
        for indices, batch in p.batches([tokens for _, tokens in good]):
            encoding = p.encode(batch)
            own = [good[index][1] for index in indices]
            found = {
                name: p.predict(name, encoding, own)
                for name in (*request.frameworks, *("ud", "names") * request.syntax)
            }
            for row, index in enumerate(indices):
                sentence = sentences[good[index][0]]
                runs = {
                    name: Derivation(sentence.text, own[row], oracle(*found[name][row][:2]))
                    for name in request.frameworks
                }
                graphs = {
                    name: LEARNT[name].finish(run.build(name, sentence.id, p.model.date), own[row])
                    for name, run in runs.items()
                }
                syntax = (
                    ud.to_syntax(sentence.text, own[row], found["ud"][row][0], found["names"][row][0])._replace(
                        id=sentence.id
                    )
                    if request.syntax
                    else None
                )
                items[good[index][0]] = Parse(sentence, graphs, syntax, runs if request.derivations else None)
        return iter(items)


def _tokens(sentence: Sentence) -> list[Token] | HybridError:
    try:
        if not isinstance(sentence.text, str):
            raise UsageError(f"a sentence must be a string, not {type(sentence.text).__name__}")
        check_size(sentence.text)
        tokens = tokenize(sentence.text, most=MOST_TOKENS + 1)
        if len(tokens) > MOST_TOKENS:
            raise LimitError(f"the sentence has more than {MOST_TOKENS:,} tokens; split it")
    except HybridError as error:
        return error.within(sentence.place or Place(item=sentence.id))
    return tokens
