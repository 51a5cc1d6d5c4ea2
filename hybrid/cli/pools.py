"""The executors behind `--jobs` and `--scheduler`."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from hybrid.errors import Place, WorkerError, needing_extra

_SECONDS_TO_CONNECT = 10


@contextmanager
def local_processes(jobs: int) -> Iterator[Executor]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(max(cores // jobs, 1),))
    try:
        pool.submit(int).result()  # forks now, before there are threads or open files to inherit
        yield pool
        pool.shutdown()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(threads: int) -> None:
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def dask_cluster(address: str) -> Iterator[Executor]:
    with needing_extra("dask"):
        from distributed import Client

    # Dask logs tracebacks for what it then raises or mends.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(f"cannot reach a Dask scheduler: {error}", Place(address)) from error
    with client:
        yield client.get_executor(pure=False)
