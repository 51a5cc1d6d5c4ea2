"""One thread runs the model, on the sentences of all the requests that are waiting."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from threading import Lock

from hybrid.errors import HybridError
from hybrid.parser import Parser
from hybrid.sentence import Parse, Request, Sentence

Result = Parse | HybridError

_TURN_CHARACTERS = 30_000
"""About 250 sentences of news: enough to fill batches, and soon over for those who wait."""


@dataclass(eq=False)
class _Job:
    sentences: Sequence[Sentence]
    request: Request
    results: list[Result] | None = None


class Batcher:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._worker = ThreadPoolExecutor(1, "hybrid-model")
        self._waiting: deque[_Job] = deque()
        self._lock = Lock()

    async def parse(self, sentences: Sequence[Sentence], request: Request) -> AsyncIterator[list[tuple[int, Result]]]:
        """The results with their positions, a turn at a time, so that a long request holds up no short one."""
        for turn in _turns(sentences):
            job = _Job([sentences[index] for index in turn], request)
            with self._lock:
                self._waiting.append(job)
            results = await asyncio.get_running_loop().run_in_executor(self._worker, self._finish, job)
            yield list(zip(turn, results, strict=True))

    def _finish(self, job: _Job) -> list[Result]:
        """Run the job, unless an earlier one took it along; and take along the waiting jobs that ask the same."""
        if job.results is not None:
            return job.results
        with self._lock:
            self._waiting.remove(job)
            jobs, room = [job], _TURN_CHARACTERS - _size(job.sentences)
            for other in list(self._waiting):
                if other.request == job.request and _size(other.sentences) <= room:
                    room -= _size(other.sentences)
                    self._waiting.remove(other)
                    jobs.append(other)
        results = self._parser.run([sentence for each in jobs for sentence in each.sentences], job.request)
        for each in jobs:
            each.results = list(islice(results, len(each.sentences)))
        return job.results or []


def _turns(sentences: Sequence[Sentence]) -> list[list[int]]:
    """Sentences of like length go together, which wastes the least on padding."""
    turns: list[list[int]] = []
    room = 0
    for index in sorted(range(len(sentences)), key=lambda index: len(sentences[index].text)):
        size = _size([sentences[index]])
        if size > room:
            turns.append([])
            room = _TURN_CHARACTERS
        turns[-1].append(index)
        room -= size
    return turns


def _size(sentences: Sequence[Sentence]) -> int:
    """Even the shortest sentence costs something."""
    return sum(len(sentence.text) + 20 for sentence in sentences)
