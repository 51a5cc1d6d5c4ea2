"""The way of a chunk of sentences through the network and the rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from hybrid.errors import HybridError, ModelError, Place, UsageError
from hybrid.frameworks import LEARNT, names, ud
from hybrid.graph import FLAVORS, Graph, Node
from hybrid.hints import Hints, find_hints
from hybrid.preprocessing import traceless
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.oracle import oracle
from hybrid.sentence import Parse, Request, Sentence
from hybrid.symbolic.lexicon import shipped_lexicon
from hybrid.syntax import Syntax
from hybrid.tokens import Token

if TYPE_CHECKING:
    from hybrid.drs.structure import Drs
    from hybrid.neural.encoder import Encoding
    from hybrid.neural.predictor import Predictor
    from hybrid.neural.search import Prediction
    from hybrid.symbolic.rules import Reading, Rules


@dataclass(slots=True)
class _Job:
    """One sentence, with what is known of it so far."""

    sentence: Sentence
    tokens: list[Token]
    drs: Drs | None = None
    syntax: Syntax | None = None
    reading: Reading | None = None
    hints: Hints | None = None
    paths: dict[str, tuple[str, Prediction | None]] = field(default_factory=dict)
    """For each framework, the mode that makes its graph."""
    error: HybridError | None = None

    def drop_spare(self, request: Request) -> None:
        """Keep no more than its result needs, while it waits for the rest of its chunk."""
        self.hints = None
        if not request.drs and all(prediction for _, prediction in self.paths.values()):
            self.reading = None
        if not request.syntax:
            self.syntax = None


class Pipeline:
    """`folder` is the model's, which may hold relabel tables of its own."""

    def __init__(self, predictor: Predictor, folder: Path | None = None) -> None:
        self.predictor, self._model, self._folder = predictor, predictor.model, folder
        self.frameworks = tuple(name for name in FLAVORS if name in self._model.scorers)

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> Pipeline:
        # Importing torch takes seconds, which `convert` and `score` should not pay.
        from hybrid.neural.device import find_device, parses_in_int8
        from hybrid.neural.predictor import Predictor
        from hybrid.neural.storage import load_model

        target = find_device(device)
        return cls(Predictor(load_model(folder, int8=parses_in_int8(target)).to(target)), folder)

    @cached_property
    def rules(self) -> Rules:
        from hybrid.symbolic.rules import Rules  # the neural mode starts sooner without

        return Rules(self._folder)

    def check(self, request: Request) -> None:
        """Refuse what this model cannot do."""
        if not self._model.has_companion and (request.syntax or request.drs or request.mode in ("symbolic", "hybrid")):
            raise ModelError("this model has no companion parser, so it has only the neural mode, and no trees or DRSs")
        for framework in request.frameworks if request.mode != "symbolic" else ():
            if framework not in self.frameworks:
                raise ModelError(f"this model parses {', '.join(self.frameworks) or 'no framework'}, not {framework}")

    def run(self, sentences: Sequence[Sentence], request: Request) -> Iterator[Parse | HybridError]:
        """One result for each sentence, in order."""
        jobs = [self._start(sentence, request) for sentence in sentences]
        for own in ([job for job in jobs if _is_guided(job) == guided and not job.error] for guided in (False, True)):
            for batch, encoding in self._encoded(own):
                self._decide(batch, encoding, request)
                for job in batch:
                    job.drop_spare(request)
        # Made and dropped a sentence at a time, the actions never burden the garbage collector.
        jobs.reverse()
        return (self._finish(jobs.pop(), request) for _ in sentences)

    def hints(self, texts: Sequence[str]) -> list[Hints]:
        """The features of sentences that are within the limits."""
        jobs = [_Job(sentence, sentence.tokens()) for sentence in map(Sentence, texts)]
        for batch, encoding in self._encoded(jobs):
            self._read(batch, encoding)
            for job in batch:
                job.hints, job.reading, job.syntax = _hints(job), None, None
        return list(map(_hints, jobs))

    def _start(self, sentence: Sentence, request: Request) -> _Job:
        try:
            job = _Job(sentence, sentence.tokens())
            if sentence.drs is not None:
                from hybrid.drs.reading import read_drs  # its grammars are slow to import

                self.check(request._replace(drs=True))
                if request.mode == "neural":
                    raise UsageError("the neural mode has no use for a DRS; choose auto, hybrid or symbolic")
                job.drs = read_drs(sentence.drs)
        except HybridError as error:
            return _Job(sentence, [], error=error)
        return job

    def _encoded(self, jobs: Sequence[_Job]) -> Iterator[tuple[list[_Job], Encoding]]:
        for indices, batch in self.predictor.batches([job.tokens for job in jobs]):
            yield [jobs[index] for index in indices], self.predictor.encode(batch)

    def _decide(self, jobs: list[_Job], encoding: Encoding, request: Request) -> None:
        """Run the scorers and the rules that the request needs, for a batch that is all guided or not at all."""
        if request.syntax:
            self._add_syntax(jobs, encoding)
        if request.drs:
            self._read(jobs, encoding)
        for name in request.frameworks:
            mode = request.mode
            if mode == "auto":
                is_guided = _is_guided(jobs[0]) and self._model.has_companion
                mode = "hybrid" if is_guided else self._model.policies[name].mode
            if mode != "neural":
                self._read(jobs, encoding)
            for job, prediction in zip(jobs, self._predict(name, mode, jobs, encoding), strict=True):
                if prediction and request.mode == "auto" and self._is_unsure(name, job, prediction):
                    self._read(jobs, encoding, only=job)
                    job.paths[name] = "symbolic", None
                else:
                    job.paths[name] = mode, prediction

    def _predict(self, name: str, mode: str, jobs: list[_Job], encoding: Encoding) -> Sequence[Prediction | None]:
        if mode == "symbolic":
            return [None] * len(jobs)
        hints = list(map(_hints, jobs)) if mode == "hybrid" and self._model.scorers[name].size.hint else None
        left_out = [traceless(job.tokens) for job in jobs] if name == "amr" else []
        return self.predictor.predict(name, encoding, [job.tokens for job in jobs], hints, left_out)

    def _is_unsure(self, name: str, job: _Job, prediction: Prediction) -> bool:
        if not self._model.has_companion:
            return False
        if not prediction.tree:
            return any(token.form[0].isalnum() for token in job.tokens)
        most_doubt = self._model.policies[name].most_doubt
        return most_doubt is not None and prediction.doubt > most_doubt

    def _add_syntax(self, jobs: list[_Job], encoding: Encoding) -> None:
        if jobs[0].syntax is not None:
            return
        tokens = [job.tokens for job in jobs]
        needs_trees = any(job.sentence.syntax is None for job in jobs)
        trees = self.predictor.predict("ud", encoding, tokens) if needs_trees else []
        tags = self.predictor.predict("names", encoding, tokens) if "names" in self._model.scorers else []
        for row, job in enumerate(jobs):
            syntax = job.sentence.syntax or ud.to_syntax(job.sentence.text, job.tokens, trees[row].analysis)
            entities = syntax.entities or (names.entities(tags[row].analysis, job.tokens, syntax) if tags else ())
            job.syntax = Syntax(syntax.text, syntax.words, entities, job.sentence.id)

    def _read(self, jobs: list[_Job], encoding: Encoding, only: _Job | None = None) -> None:
        self._add_syntax(jobs, encoding)
        for job in [only] if only else jobs:
            if job.syntax and not job.reading:
                try:
                    job.reading = self.rules.read(job.syntax, job.drs)
                except HybridError as error:
                    job.error = error

    def _finish(self, job: _Job, request: Request) -> Parse | HybridError:
        sentence, graphs, derivations = job.sentence, {}, {}
        if job.error:
            return job.error.within(sentence.place or Place(item=sentence.id))
        for name, (mode, prediction) in job.paths.items():
            if prediction:
                derivations[name] = Derivation(sentence.text, job.tokens, oracle(prediction.analysis, prediction.tree))
                graph = LEARNT[name].finish(derivations[name].build(name), job.tokens, self._model.vocabularies[name])
            else:
                assert job.reading is not None
                graph = self.rules.project(name, job.reading)
            if name == "amr":
                graph = _finished_amr(graph, wiki=request.wiki)
            elif name == "eds" and request.erg == "1214":
                from hybrid.frameworks import erg1214

                graph = erg1214.convert(graph)
            graphs[name] = Graph(
                name, graph.nodes, graph.edges, graph.tops, sentence.id, sentence.text, self._model.date, {"mode": mode}
            )
        doubts = {name: prediction.doubt for name, (_, prediction) in job.paths.items() if prediction}
        drs = job.reading.drs if job.reading and request.drs else None
        return Parse(
            sentence,
            graphs,
            job.syntax if request.syntax else None,
            derivations if request.derivations else None,
            drs,
            doubts,
        )


def _is_guided(job: _Job) -> bool:
    """Whether the user gave a DRS or a tree, which `auto` must then use."""
    return job.drs is not None or job.sentence.syntax is not None


def _finished_amr(graph: Graph, *, wiki: bool) -> Graph:
    """With its names linked, and without the notes on where its nodes came from, which linking reads."""
    if wiki and any(edge.label == "name" for edge in graph.edges):
        from hybrid.symbolic.wikify import wikify  # it brings the converter's imports with it

        graph = wikify(graph, shipped_lexicon())
    return replace(graph, nodes=tuple([Node(*node[:4]) if node.extras else node for node in graph.nodes]))


def _hints(job: _Job) -> Hints:
    if job.hints is None:
        syntax, graph = (job.reading.syntax, job.reading.graph) if job.reading else (Syntax("", ()), Graph("amr"))
        job.hints = find_hints(job.tokens, syntax, graph)
    return job.hints
