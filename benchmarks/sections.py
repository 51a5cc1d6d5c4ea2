"""Speed benchmarks as named sections, with sizes that scale."""

from __future__ import annotations

import json
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import torch
from common import DATA, machine, median_seconds

from hybrid.files import read_lines


class Timed(NamedTuple):
    count: int
    run: Callable[[], object]
    warm_up: Callable[[], object] | None = None
    """A shorter job to run first, in place of the job itself."""


class Bench(NamedTuple):
    scale: float
    repeats: int
    model: str | None

    def size(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def sentences(self, count: int, profile: str = "wsj21") -> list[str]:
        """Evenly spread over a Redwoods profile, in its order; it is repeated if it is too short."""
        texts, count = _texts(profile), self.size(count)
        step = max(len(texts) / count, 1)
        return [texts[int(step * (index + 0.5)) % len(texts)] for index in range(count)]

    def rates(self, jobs: Mapping[str, Timed]) -> dict[str, float]:
        """Items a second."""
        for job in jobs.values():
            (job.warm_up or job.run)()
        seconds = median_seconds({name: job.run for name, job in jobs.items()}, self.repeats)
        return {name: job.count / seconds[name] for name, job in jobs.items()}


@cache
def _texts(profile: str) -> list[str]:
    return [json.loads(line)["input"] for line in read_lines(DATA / f"eds/redwoods/{profile}.mrp.xz")]


def run_sections(description: str | None, *sections: Callable[[Bench], None]) -> None:
    named = {section.__name__: section for section in sections}
    command = ArgumentParser(description=description)
    command.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(named)} (default: all)")
    command.add_argument("--scale", type=float, default=1, help="multiplies the number of items")
    command.add_argument("--repeats", type=int, default=3)
    command.add_argument("--model", metavar="FOLDER")
    arguments = command.parse_args()
    if unknown := [name for name in arguments.sections if name not in named]:
        command.error(f"no section is called {unknown[0]}")
    print(f"{machine()}; torch {torch.__version__}, {torch.get_num_threads()} threads; {arguments.repeats} repeats")
    for name in arguments.sections or named:
        print(f"\n{name}: {named[name].__doc__}", flush=True)
        named[name](Bench(arguments.scale, arguments.repeats, arguments.model))
