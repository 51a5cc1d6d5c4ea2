"""The way of a chunk of sentences through the network and the rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hybrid.errors import HybridError, LimitError, ModelError, Place, UsageError
from hybrid.limits import MOST_TOKENS, check_size
from hybrid.resolve.derivation import Derivation
from hybrid.sentence import Parse, Request, Sentence
from hybrid.tokens import Token, tokenize

if TYPE_CHECKING:
    from hybrid.neural.predictor import Predictor


class Pipeline:
    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self.frameworks = predictor.frameworks

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> Pipeline:
        # Importing torch takes seconds, which `convert` and `score` should not pay.
        from hybrid.neural.model import Model
        from hybrid.neural.predictor import Predictor

        return cls(Predictor(Model.load(folder).to(device)))

    def check(self, request: Request) -> None:
        """Refuse what this model cannot do."""
        for framework in request.frameworks:
            if framework not in self.frameworks:
                raise ModelError(f"this model parses {' and '.join(self.frameworks)}, not {framework}")
        if request.mode in ("symbolic", "hybrid") or request.syntax:
            raise ModelError("this model has no companion parser")

    def run(self, sentences: Sequence[Sentence], request: Request) -> Iterator[Parse | HybridError]:
        """One result for each sentence, in order."""
        items = list(map(_tokens, sentences))
        predictions = self._predictor([item for item in items if isinstance(item, list)], request.frameworks)
        for sentence, tokens in zip(sentences, items, strict=True):
            if isinstance(tokens, HybridError):
                yield tokens
                continue
            runs = zip(request.frameworks, next(predictions), strict=True)
            derivations = {name: Derivation(sentence.text, tokens, actions) for name, actions in runs}
            graphs = {name: run.build(name, sentence.id, self._predictor.date) for name, run in derivations.items()}
            yield Parse(sentence, graphs, None, derivations if request.derivations else None)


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
