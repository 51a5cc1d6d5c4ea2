"""What the benchmarks share: the data folder, the machine's name, and timing."""

from __future__ import annotations

import gc
import os
import platform
import re
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

from hybrid.scoring import Score

DATA = Path(os.environ.get("HYBRID_DATA", "../shared/data"))


def machine() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return f"{names[0] if names else platform.processor()}, {os.cpu_count()} cores"


def with_interval(result: Score) -> str:
    low, high = result.interval
    return f"{100 * result.f1:.1f} ({100 * low:.1f} to {100 * high:.1f})"


def median_seconds(jobs: Mapping[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    """The jobs take turns, so that a change in the machine's load falls on all of them."""
    # Otherwise whichever job meets a full collection pays for the objects of all the libraries that are loaded.
    gc.collect()
    gc.freeze()
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(repeats):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: median(seconds) for name, seconds in times.items()}
