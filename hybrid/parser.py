"""The parser as users call it: text in, graphs out, a chunk at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, overload

from hybrid.errors import HybridError, ModelError, OnError, Place, UsageError
from hybrid.files import FilePath, check_path, shipped
from hybrid.graph import FLAVORS, Graph
from hybrid.resolve.derivation import Derivation
from hybrid.sentence import ERG_RELEASES, MODES, Parse, Request, Sentence
from hybrid.streams import chunks, isolating, successes
from hybrid.syntax import Syntax
from hybrid.workers import Blueprint, map_chunks

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hybrid.drs.structure import Drs
    from hybrid.pipeline import Pipeline

Input = str | Sentence | Syntax
Frameworks = str | Sequence[str]
"""A name, a list of names, names with commas between, or `all`."""

CHUNK_SENTENCES = 512
CHUNK_CHARACTERS = 64_000


class Parser:
    """A model, which is read on first use; `hybrid.load` reads it at once. Threads may share one."""

    def __init__(
        self, folder: FilePath | None = None, *, device: str = "cpu", pipeline: Pipeline | None = None
    ) -> None:
        if folder is not None:
            check_path(folder, "a model folder")
        self.blueprint = None if pipeline else Blueprint.of(Parser, {"folder": folder}, device=device)
        self._folder = shipped("models") / "english" if folder is None else Path(folder)
        self._device = device
        self._pipeline = pipeline
        self._loading = Lock()

    @property
    def pipeline(self) -> Pipeline:
        with self._loading:
            if self._pipeline is None:
                from hybrid.pipeline import Pipeline

                self._pipeline = Pipeline.load(self._folder, self._device)
            return self._pipeline

    @property
    def frameworks(self) -> tuple[str, ...]:
        """The frameworks that this model was trained for."""
        return self.pipeline.frameworks

    @overload
    def parse(  # type: ignore[overload-overlap]
        self,
        sentence: Input,
        framework: Literal["all"] | list[str] | tuple[str, ...],
        *,
        mode: str = ...,
        drs: object = ...,
        erg: str = ...,
        wiki: bool = ...,
    ) -> dict[str, Graph]: ...

    @overload
    def parse(
        self,
        sentence: Input,
        framework: str = ...,
        *,
        mode: str = ...,
        drs: object = ...,
        erg: str = ...,
        wiki: bool = ...,
    ) -> Graph: ...

    def parse(
        self,
        sentence: Input,
        framework: Frameworks = "amr",
        *,
        mode: str = "auto",
        drs: object = None,
        erg: str = "2025",
        wiki: bool = True,
    ) -> Graph | dict[str, Graph]:
        """The graph of one sentence or, for a list of frameworks or `all`, a dictionary of its graphs.

        `drs`, in any notation, takes the place of the one that would be built from the sentence. Without
        `wiki`, an AMR's names get no `:wiki`.
        """
        graphs = self._one(sentence, make_request(framework, mode, erg, wiki=wiki), drs).graphs
        return graphs[framework] if isinstance(framework, str) and framework in graphs else dict(graphs)

    def parse_many(
        self,
        sentences: Iterable[Input],
        framework: Frameworks = "amr",
        *,
        mode: str = "auto",
        erg: str = "2025",
        wiki: bool = True,
        executor: Executor | None = None,
        on_error: OnError | None = None,
    ) -> Iterator[Graph]:
        """Parse lazily, in batches, keeping the order. With several frameworks, each sentence's graphs come in turn.

        The error of a refused sentence goes to `on_error` or, without one, is raised after the last graph.
        """
        results = self.scan(sentences, make_request(framework, mode, erg, wiki=wiki), executor=executor)
        return (graph for result in successes(results, on_error) for graph in result.graphs.values())

    def parse_document(
        self, text: str | Iterable[str], framework: Frameworks = "amr", **options: Any
    ) -> Iterator[Graph]:
        """Split running text, or the lines of an open file, into sentences, and parse them as `parse_many` does.

        Each graph's `offset` says where its `input` starts in the text.
        """
        from hybrid.documents import split_sentences

        return self.parse_many(split_sentences(text), framework, **options)

    def derive(self, sentence: Input, framework: str = "amr", *, mode: str = "auto") -> Derivation:
        """The actions that build a sentence's graph; `print` shows the machine's run."""
        derivations = self._one(sentence, make_request([framework], mode, derivations=True)).derivations
        if not derivations:
            raise ModelError("the rules made this graph, so it has no actions; ask for the neural mode")
        return derivations[framework]

    def drs_of(self, sentence: Input) -> Drs:
        """The DRS that the rules build from a sentence's syntax."""
        drs = self._one(sentence, Request((), drs=True)).drs
        assert drs is not None
        return drs

    def syntax_of(self, sentence: Input) -> Syntax:
        """A sentence's words, tags, lemmas, names and Universal Dependencies tree."""
        syntax = self._one(sentence, Request((), syntax=True)).syntax
        assert syntax is not None
        return syntax

    def scan(
        self, sentences: Iterable[Input], request: Request, *, executor: Executor | None = None
    ) -> Iterator[Parse | HybridError]:
        """All that the request asks about each sentence, or the error in its stead."""
        if isinstance(sentences, str | bytes | Sentence | Syntax) or not isinstance(sentences, Iterable):
            raise UsageError(f"expected a list or stream of sentences, not one {type(sentences).__name__}")
        items = (_sentence(item, number) for number, item in enumerate(sentences, 1))
        stream = chunks(items, _length, CHUNK_SENTENCES, CHUNK_CHARACTERS)
        if executor is None:
            self.pipeline.check(request)
        return chain.from_iterable(map_chunks(partial(self.run, request=request), stream, executor))

    def run(self, chunk: Sequence[Sentence], request: Request) -> Iterator[Parse | HybridError]:
        """One result for each sentence of one chunk."""
        self.pipeline.check(request)
        results = isolating(lambda part: self.pipeline.run(part, request), chunk, lambda sentence: sentence.place)
        return map(_with_offset, results)

    def _one(self, item: Input, request: Request, drs: object = None) -> Parse:
        sentence = _sentence(item)
        (result,) = successes(self.run([sentence if drs is None else sentence._replace(drs=drs)], request))
        return result

    def __reduce__(self) -> tuple[object, ...]:
        if self.blueprint is None:
            raise UsageError("only a model that is saved in a folder can go to other processes")
        return Blueprint.arrive, (self.blueprint,)


def load(folder: FilePath | None = None, *, device: str = "cpu") -> Parser:
    """Load a model folder; by default, the shipped English model. `device` is cpu, cuda or cuda:N."""
    parser = Parser(folder, device=device)
    _ = parser.pipeline
    return parser


def make_request(
    framework: Frameworks, mode: str = "auto", erg: str = "2025", *, wiki: bool = True, derivations: bool = False
) -> Request:
    """Refuses a wrong name, before any time goes into loading a model."""
    if isinstance(framework, str):
        framework = list(FLAVORS) if framework == "all" else [name.strip() for name in framework.split(",")]
    for name in framework if isinstance(framework, Sequence) and framework else [framework]:
        if not isinstance(name, str) or name not in FLAVORS:
            raise UsageError.unknown("framework", name, FLAVORS)
    if mode not in MODES:
        raise UsageError.unknown("mode", mode, MODES)
    if str(erg) not in ERG_RELEASES:
        raise UsageError.unknown("ERG release", erg, ERG_RELEASES)
    return Request(tuple(dict.fromkeys(framework)), mode, derivations=derivations, erg=str(erg), wiki=wiki)


def _length(sentence: Sentence) -> int:
    return len(sentence.text) if isinstance(sentence.text, str) else 0


def _sentence(item: Input, number: int | None = None) -> Sentence:
    if isinstance(item, Syntax):
        item = Sentence(item.text, item.id, syntax=item)
    elif not isinstance(item, Sentence):
        item = Sentence(item)
    return item if item.place or number is None else item._replace(place=Place(item=item.id or str(number)))


def _with_offset(result: Parse | HybridError) -> Parse | HybridError:
    if isinstance(result, HybridError) or (offset := result.sentence.offset) is None:
        return result
    graphs = {name: replace(graph, extras={**graph.extras, "offset": offset}) for name, graph in result.graphs.items()}
    return result._replace(graphs=graphs)


_shipped: Parser = Blueprint.of(Parser, {}, device="cpu").build()
parse = _shipped.parse
parse_many = _shipped.parse_many
parse_document = _shipped.parse_document
derive = _shipped.derive
drs_of = _shipped.drs_of
syntax_of = _shipped.syntax_of
