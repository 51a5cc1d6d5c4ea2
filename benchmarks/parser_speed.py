"""The parser from raw text, against its peers and against its own bare encoder."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from functools import cache, partial
from statistics import mean
from unittest.mock import patch

import peers
import torch
from sections import Bench, Timed, run_sections

import hybrid
from hybrid import Graph, Parser
from hybrid.neural.device import parses_in_int8
from hybrid.streams import chunks
from hybrid.tokens import tokenize

load = cache(hybrid.load)


def parsing(parser: Parser, texts: Sequence[str], frameworks: str | Sequence[str], mode: str = "auto") -> Timed:
    def run(count: int | None = None) -> None:
        deque(parser.parse_many(texts[:count], frameworks, mode=mode), 0)

    return Timed(len(texts), run, partial(run, 64))


def bare_encoder(parser: Parser, texts: Sequence[str]) -> Timed:
    """On the batches that `parse_many` would make, made beforehand."""
    predictor = parser.pipeline.predictor
    batches = [batch for chunk in chunks(texts, len) for _, batch in predictor.batches(list(map(tokenize, chunk)))]

    @torch.inference_mode()
    def encode() -> None:
        for batch in batches:
            predictor.encode(batch).states()

    return Timed(len(texts), encode)


def our_jobs(parser: Parser, texts: Sequence[str]) -> dict[str, Timed]:
    jobs = {"encoder": bare_encoder(parser, texts)}
    for mode in ("neural", "auto"):
        jobs |= {f"{name} {mode}": parsing(parser, texts, name, mode) for name in parser.frameworks}
    return jobs | {"all auto": parsing(parser, texts, parser.frameworks)}


def throughput(bench: Bench) -> None:
    """sentences a second on wsj21, in int8 and as a CPU without it would run"""
    parsers = {"int8": (load(bench.model), bench.sentences(448))} if parses_in_int8(torch.device("cpu")) else {}
    with patch("torch.cpu.get_capabilities", dict):
        parsers["fp32"] = hybrid.load(bench.model), bench.sentences(192)
    jobs = {"stand-in": peers.stand_in(bench.sentences(16)), "SuPar": peers.supar(bench.sentences(128))}
    ours = {kind: our_jobs(*pair) for kind, pair in parsers.items()}
    rates = bench.rates(jobs | {f"{kind} {name}": job for kind in ours for name, job in ours[kind].items()})
    print(f"  stand-in {rates['stand-in']:.2f}/s, SuPar {rates['SuPar']:.1f}/s")
    for kind in ours:
        print(f"  {kind}")
        for name in ours[kind]:
            rate = rates[f"{kind} {name}"]
            against_supar = f", {rate / rates['SuPar']:.1f}x SuPar" * (name == "dm neural")
            print(
                f"    {name:<12}{rate:6.0f}/s, {rate / rates['stand-in']:4.0f}x the stand-in, "
                f"{rate / rates[f'{kind} encoder']:4.0%} of the encoder{against_supar}"
            )


def single(bench: Bench) -> None:
    """one sentence a call, against the stand-in with a batch of one"""
    parser, texts = load(bench.model), bench.sentences(40)
    length = mean(len(tokenize(text)) for text in texts)
    jobs = {"stand-in": peers.stand_in([min(texts, key=lambda text: abs(len(tokenize(text)) - length))], 1)}
    for name in parser.frameworks:
        jobs[name] = Timed(len(texts), lambda name=name: [parser.parse(text, name) for text in texts])
    rates = bench.rates(jobs)
    for name, rate in rates.items():
        print(f"  {name:<9}{1000 / rate:7.1f} ms, {rate / rates['stand-in']:.0f}x the stand-in")


def agreement(bench: Bench) -> None:
    """sentences that get the same graph alone and in a batch"""
    parser, texts = load(bench.model), bench.sentences(400)
    together = parser.parse_many(texts, parser.frameworks)
    same, identical = Counter[str](), Counter[str]()
    for text in texts:
        for name, graph in parser.parse(text, parser.frameworks).items():
            other = next(together)
            same[name] += _parts(graph) == _parts(other)
            identical[name] += graph == other
    for name, count in same.items():
        print(
            f"  {name:<5}{count / len(texts):.1%} of {len(texts)}; {identical[name] / len(texts):.1%} in the same order"
        )


def _parts(graph: Graph) -> set[object]:
    return {*graph.nodes, *graph.edges, *graph.tops}


def length(bench: Bench) -> None:
    """all frameworks of one sentence, as it grows"""
    parser = load(bench.model)
    text = ", and ".join(text.rstrip('."”') for text in bench._replace(scale=1).sentences(100))
    tokens = tokenize(text)
    sizes = sorted({min(bench.size(size), 1000) for size in (30, 100, 300, 1000)})
    jobs = {
        str(size): Timed(size, partial(parser.parse, text[: tokens[size - 1].end], parser.frameworks)) for size in sizes
    }
    for size, rate in bench.rates(jobs).items():
        print(f"  {size:>5} tokens: {1000 * int(size) / rate:7.1f} ms, {1000 / rate:.2f} ms a token")


if __name__ == "__main__":
    run_sections(__doc__, throughput, single, agreement, length)
