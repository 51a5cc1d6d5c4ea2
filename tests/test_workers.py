import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice

import pytest

import hybrid
from hybrid.errors import FileError, WorkerError
from hybrid.streams import chunks
from hybrid.workers import Blueprint, map_chunks

SENTENCES = [f"{number} dogs barked." for number in range(2, 602)]
DRSS = "".join(f"dog.n.01 Quantity {number} bark.v.04 Agent -1\n" for number in range(2, 302))


def test_only_a_few_chunks_are_read_ahead():
    numbers = count()
    with ThreadPoolExecutor(2) as pool:
        results = map_chunks(lambda chunk: chunk, ([number] for number in numbers), pool)
        assert list(islice(results, 10)) == [[number] for number in range(10)]
    assert next(numbers) <= 15


@pytest.mark.parametrize("pool", [None, ThreadPoolExecutor(2)])
def test_what_was_read_before_the_input_broke_comes_out(pool):
    def broken():
        yield from range(100)
        raise FileError("cut short")

    found = []
    with pytest.raises(FileError, match="cut short"):
        for chunk in map_chunks(list, chunks(broken(), lambda _: 1), pool):
            found += chunk
    assert found == list(range(100))


def die(chunk):
    os._exit(1)


def test_a_lost_process_is_an_error_of_the_library():
    with ProcessPoolExecutor(1) as pool, pytest.raises(WorkerError, match="was lost"):
        list(map_chunks(die, [[1]], pool))


@pytest.mark.parametrize("name", ["model.json", "relabel_tables/dm/top.tsv"])
def test_a_worker_builds_once_until_the_folder_changes(write, tmp_path, name):
    file = write(name, "")
    first = Blueprint.of(dict, {"folder": tmp_path}).build()
    assert Blueprint.of(dict, {"folder": tmp_path}).build() is first
    os.utime(file, (1, 1))
    assert Blueprint.of(dict, {"folder": tmp_path}).build() is not first


def test_converting_in_other_processes(write):
    path, alone, shared = write("in.sbn", DRSS + "dog.n.01 Agent +3\n" + DRSS), [], []
    with ProcessPoolExecutor(2) as pool:
        graphs = list(hybrid.convert_file(path, executor=pool, on_error=shared.append))
    assert graphs == list(hybrid.convert_file(path, on_error=alone.append))
    assert (len(graphs), len(shared), str(shared[0])) == (600, 1, str(alone[0]))


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_pool_forked_after_torch_has_run_does_not_hang():
    script = """
import hybrid, multiprocessing, concurrent.futures as futures
hybrid.parse("The dog barked at the cat for an hour. " * 20, "dm")
with futures.ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
    print(len(list(hybrid.parse_many(["The dog barked at the cat."] * 40, "dm", executor=pool))))
"""
    environment = os.environ | {"OMP_NUM_THREADS": "2"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, timeout=120) == b"40\n"


def test_a_dask_cluster_loses_a_worker_but_no_sentence(command, write):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        victims = []

        def sentences():
            for number, sentence in enumerate(SENTENCES):
                while number == 500 and not victims:
                    busy = [worker for worker, tasks in client.processing().items() if tasks]
                    victims.extend(nanny.pid for nanny in cluster.workers.values() if nanny.worker_address in busy)
                    if victims:
                        os.kill(victims[0], signal.SIGKILL)
                yield sentence

        graphs = list(hybrid.parse_many(sentences(), "dm", executor=client.get_executor()))
        assert victims[0] not in client.run(os.getpid).values()
        assert graphs == list(hybrid.parse_many(SENTENCES, "dm"))

        path = write("in.sbn", DRSS)
        assert command("convert", path, "--scheduler", cluster.scheduler_address) == command("convert", path)
