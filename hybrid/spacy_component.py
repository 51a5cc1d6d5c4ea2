"""The parser as a spaCy component: `nlp.add_pipe("hybrid")`, then `doc._.graphs` and `sentence._.graph`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from hybrid.documents import split_sentences
from hybrid.errors import HybridError, Place
from hybrid.formats import mrp
from hybrid.formats.comments import extras_of
from hybrid.graph import Graph
from hybrid.parser import load, make_request
from hybrid.sentence import Sentence

# Kept as MRP text in `user_data`, so that a `Doc` can still be saved and sent to other processes.
_GRAPHS = "hybrid.graphs"


@Language.factory(  # type: ignore[untyped-decorator]
    "hybrid",
    default_config={"framework": "amr", "mode": "auto", "erg": "2025", "wiki": True, "model": None, "device": "cpu"},
    assigns=["doc._.graphs", "doc._.graph_errors", "span._.graphs", "span._.graph", "token.is_sent_start"],
)
def make_component(
    nlp: Language,
    name: str,
    framework: str | list[str],
    mode: str,
    erg: str,
    wiki: bool,
    model: str | None,
    device: str,
) -> Component:
    return Component(framework, mode=mode, erg=erg, wiki=wiki, model=model, device=device)


class Component:
    def __init__(
        self, framework: str | list[str], *, mode: str, erg: str, wiki: bool, model: str | None, device: str
    ) -> None:
        self._request = make_request(framework, mode, erg, wiki=wiki)
        self._parser = load(model, device=device)
        self._parser.pipeline.check(self._request)
        Doc.set_extension("graphs", getter=lambda doc: _graphs(doc, 0, len(doc.text)), force=True)
        Doc.set_extension("graph_errors", default=[], force=True)
        Span.set_extension("graphs", getter=lambda span: _graphs(span.doc, span.start_char, span.end_char), force=True)
        Span.set_extension("graph", getter=lambda span: next(iter(span._.graphs), None), force=True)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """The sentences of several documents share the encoder's batches."""
        for batch in minibatch(docs, batch_size):
            sentences = [(doc, sentence) for doc in batch for sentence in _sentences(doc)]
            for doc in batch:
                doc.user_data[_GRAPHS], doc._.graph_errors = [], []
            results = self._parser.scan([sentence for _, sentence in sentences], self._request)
            for (doc, sentence), result in zip(sentences, results, strict=True):
                if isinstance(result, HybridError):
                    doc._.graph_errors.append(str(result))
                else:
                    start = sentence.offset or 0
                    end = start + len(sentence.text)
                    texts = (mrp.encode(graph, alignments=True) for graph in result.graphs.values())
                    doc.user_data[_GRAPHS] += [(start, end, text) for text in texts]
            yield from batch


def _sentences(doc: Doc) -> list[Sentence]:
    """Those that an earlier component has marked. If none has, this marks them."""
    if not doc.has_annotation("SENT_START"):
        starts = iter([sentence.offset or 0 for sentence in split_sentences(doc.text)][1:])
        start = next(starts, None)
        for token in doc:
            token.is_sent_start = token.i == 0 or (start is not None and token.idx >= start)
            while start is not None and token.idx >= start:
                start = next(starts, None)
    spans = [span for span in doc.sents if span.text.strip()]
    return [
        Sentence(
            span.text.strip(), str(number), Place(item=str(number)), offset=span.end_char - len(span.text.lstrip())
        )
        for number, span in enumerate(spans, 1)
    ]


def _graphs(doc: Doc, start: int, end: int) -> list[Graph]:
    kept = (mrp.decode(text) for first, last, text in doc.user_data.get(_GRAPHS, ()) if first < end and start < last)
    return [replace(graph, extras=extras_of(graph)) for graph in kept]
