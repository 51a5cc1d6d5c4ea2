"""The service against `parse_many`: one large request, and clients that send a sentence at a time.

The service is `hybrid serve`, in a process of its own on the same cores as the clients.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice
from statistics import quantiles
from urllib.parse import urlsplit

from common import DATA, machine, median_seconds

import hybrid
from hybrid import formats


def client(url: str, framework: str, texts: Sequence[str]) -> list[tuple[float, bytes]]:
    """The seconds that each request took, and its answer."""
    answers = []
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        for text in texts:
            start = time.perf_counter()
            body = json.dumps({"text": text, "framework": framework}).encode()
            connection.request("POST", "/parse", body, {"Content-Type": "application/json"})
            answer = connection.getresponse().read()
            answers.append((time.perf_counter() - start, answer))
    return answers


def crowd(url: str, framework: str, texts: Sequence[str], clients: int) -> str:
    shares = [texts[first::clients] for first in range(clients)]
    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        results = list(threads.map(client, [url] * clients, [framework] * clients, shares))
    seconds = time.perf_counter() - start
    for share, answers in zip(shares, results, strict=True):
        for text, (_, answer) in zip(share, answers, strict=True):
            inputs = [graph["input"] for graph in json.loads(answer)["graphs"]]
            if not inputs or not all(sentence in text for sentence in inputs):
                raise SystemExit(f"the answer to {text!r} is about {inputs}")
    cuts = quantiles([1000 * taken for answers in results for taken, _ in answers], n=100, method="inclusive")
    return f"{len(texts) / seconds:.0f} requests/s; latency {cuts[49]:.0f} ms median, {cuts[94]:.0f} ms at 95%"


@contextmanager
def serving(model: str | None) -> Iterator[str]:
    command = [sys.executable, "-m", "hybrid", "serve", "--port", "0", *(("--model", model) if model else ())]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.findall(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.terminate()


def main() -> None:
    options = ArgumentParser(description=__doc__)
    options.add_argument("--model")
    options.add_argument("-f", "--framework", default="eds")
    options.add_argument("--corpus", default="eds/redwoods/wsj21.mrp.xz", help="graphs whose sentences are sent")
    options.add_argument("--sentences", type=int, help="use only the first so many")
    options.add_argument("--repeats", type=int, default=3)
    arguments = options.parse_args()
    texts = [graph.input or "" for graph in islice(formats.load(DATA / arguments.corpus), arguments.sentences)]
    parser, framework = hybrid.load(arguments.model), arguments.framework

    with serving(arguments.model) as url:
        jobs = {
            "parse_many": lambda: deque(parser.parse_many(texts, framework), 0),
            "one request": lambda: client(url, framework, ["\n\n".join(texts)]),
        }
        ((_, answer),) = jobs["one request"]()
        print(f"{machine()}; {framework}, {len(texts)} sentences, {len(json.loads(answer)['graphs'])} graphs served")
        jobs["parse_many"]()
        seconds = median_seconds(jobs, arguments.repeats)
        for name, taken in seconds.items():
            print(f"{name}: {len(texts) / taken:.0f} sentences/s, {seconds['parse_many'] / taken:.0%} of parse_many")
        for clients, sent in ((1, texts[:300]), (16, texts)):
            print(f"clients at once: {clients}; {crowd(url, framework, sent, clients)}")


if __name__ == "__main__":
    main()
