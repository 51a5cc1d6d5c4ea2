"""The parser as users call it: text in, graphs out, a batch at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hybrid.errors import HybridError, LimitError, ModelError, OnError, Place, UsageError
from hybrid.files import FilePath, shipped
from hybrid.graph import FLAVORS, Graph
from hybrid.limits import MOST_TOKENS, check_size
from hybrid.resolve.derivation import Derivation
from hybrid.streams import successes
from hybrid.tokens import Token, tokenize

if TYPE_CHECKING:
    from hybrid.neural.predictor import Predictor

MODES = ("auto", "neural", "symbolic", "hybrid")

# A stream is read this far ahead and sorted by length. The first chunks are smaller, so that output starts soon.
_FIRST_CHUNK = 64
_LARGEST_CHUNK = 2048


class Sentence(NamedTuple):
    """A sentence to parse, with the id for its graph and its place for an error."""

    text: str
    id: str | None = None
    place: Place | None = None


class Parser:
    """A loaded model; `hybrid.load` makes one."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    @property
    def frameworks(self) -> tuple[str, ...]:
        """The frameworks that this model was trained for."""
        return self._predictor.frameworks

    def parse(self, sentence: str, framework: str = "amr", *, mode: str = "auto") -> Graph:
        """Parse one sentence of raw text."""
        (graph,) = self.parse_many([_alone(sentence)], framework, mode=mode)
        return graph

    def parse_many(
        self,
        sentences: Iterable[str | Sentence],
        framework: str = "amr",
        *,
        mode: str = "auto",
        on_error: OnError | None = None,
    ) -> Iterator[Graph]:
        """Parse lazily, in batches, keeping the order.

        The error of a refused sentence goes to `on_error` or, without one, is raised after the last graph.
        """
        results = self.derive_many(sentences, [framework], mode=mode, on_error=on_error)
        return (self.build(sentence, framework, derivation) for sentence, (derivation,) in results)

    def derive(self, sentence: str, framework: str = "amr") -> Derivation:
        """The actions that build a sentence's graph; `print` shows the machine's run."""
        ((_, (derivation,)),) = self.derive_many([_alone(sentence)], [framework])
        return derivation

    def derive_many(
        self,
        sentences: Iterable[str | Sentence],
        frameworks: Sequence[str],
        *,
        mode: str = "auto",
        on_error: OnError | None = None,
    ) -> Iterator[tuple[Sentence, list[Derivation]]]:
        """Each sentence with its derivation in each framework, from one pass of the encoder."""
        for framework in frameworks:
            check_request(framework, mode)
            if framework not in self.frameworks:
                raise ModelError(
                    f"there is no model for {framework} yet; this model parses {' and '.join(self.frameworks)}"
                )
        if isinstance(sentences, str | bytes) or not isinstance(sentences, Iterable):
            raise UsageError(f"expected a list or stream of sentences, not one {type(sentences).__name__}")
        return successes(self._stream(sentences, frameworks), on_error)

    def build(self, sentence: Sentence, framework: str, derivation: Derivation) -> Graph:
        """The graph of one of `derive_many`'s results."""
        return derivation.build(framework, sentence.id, self._predictor.date)

    def _stream(
        self, sentences: Iterable[str | Sentence], frameworks: Sequence[str]
    ) -> Iterator[tuple[Sentence, list[Derivation]] | HybridError]:
        items = (_prepare(number, sentence) for number, sentence in enumerate(sentences, 1))
        size = _FIRST_CHUNK
        while chunk := list(islice(items, size)):
            good = [item for item in chunk if not isinstance(item, HybridError)]
            predictions = self._predictor([tokens for _, tokens in good], frameworks)
            for item in chunk:
                if isinstance(item, HybridError):
                    yield item
                else:
                    sentence, tokens = item
                    yield sentence, [Derivation(sentence.text, tokens, actions) for actions in next(predictions)]
            size = min(8 * size, _LARGEST_CHUNK)


def check_request(framework: str, mode: str) -> None:
    """Refuse a wrong name before any time goes into loading a model."""
    if not isinstance(framework, str) or framework not in FLAVORS:
        raise UsageError.unknown("framework", framework, FLAVORS)
    if mode not in MODES:
        raise UsageError.unknown("mode", mode, MODES)
    if mode in ("symbolic", "hybrid"):
        raise ModelError(f"there is no model for the {mode} mode yet; use auto or neural")


def _alone(sentence: str) -> Sentence:
    return Sentence(sentence, place=Place())


def _prepare(number: int, item: str | Sentence) -> tuple[Sentence, list[Token]] | HybridError:
    sentence = item if isinstance(item, Sentence) else Sentence(item)
    try:
        if not isinstance(sentence.text, str):
            raise UsageError(f"a sentence must be a string, not {type(sentence.text).__name__}")
        check_size(sentence.text)
        tokens = tokenize(sentence.text, most=MOST_TOKENS + 1)
        if len(tokens) > MOST_TOKENS:
            raise LimitError(f"the sentence has more than {MOST_TOKENS:,} tokens; split it")
    except HybridError as error:
        return error.within(sentence.place or Place(item=sentence.id or str(number)))
    return sentence, tokens


def load(folder: FilePath | None = None) -> Parser:
    """Load a model folder; by default, the shipped English model."""
    # Importing torch takes seconds, which `convert` and `score` should not pay.
    from hybrid.neural.model import Model
    from hybrid.neural.predictor import Predictor

    return Parser(Predictor(Model.load(shipped("models") / "english" if folder is None else Path(folder))))


_shipped_parser = cache(load)


def parse(sentence: str, framework: str = "amr", *, mode: str = "auto") -> Graph:
    """Parse one sentence of raw text with the shipped model."""
    check_request(framework, mode)
    return _shipped_parser().parse(sentence, framework, mode=mode)


def parse_many(
    sentences: Iterable[str | Sentence], framework: str = "amr", *, mode: str = "auto", on_error: OnError | None = None
) -> Iterator[Graph]:
    """Parse with the shipped model: lazily, in batches, keeping the order. See `Parser.parse_many`."""
    check_request(framework, mode)
    return _shipped_parser().parse_many(sentences, framework, mode=mode, on_error=on_error)
