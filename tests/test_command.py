"""What `parse` and `convert` share: several files, workers, resuming, and mistakes."""

import gzip
import json
import lzma
import os
import pty
import resource
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from unittest.mock import Mock

import pytest
from filelock import FileLock
from helpers import boxer

from hybrid.cli import main
from hybrid.cli.commands import COMMANDS
from hybrid.cli.console import progress
from hybrid.drs.reading import Source

DRS = "dog.n.01 Quantity {} bark.v.04 Agent -1\n"
BAD = "dog.n.01 Agent +3\n"


def drss(count):
    return "".join(map(DRS.format, range(2, count + 2)))


@contextmanager
def started(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "hybrid", *map(str, arguments)], **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(path):
    deadline = time.monotonic() + 30
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def interrupted(command, write, tmp_path, monkeypatch):
    """The arguments of a run that Ctrl-C has stopped in its third chunk."""
    arguments = ("convert", write("in.sbn", BAD + drss(300)), "-o", tmp_path / "out.gz", "--to", "triples")
    read = Source.read

    def until_250(source):
        if source.item.line == 250:
            raise KeyboardInterrupt
        return read(source)

    with monkeypatch.context() as patch:
        patch.setattr(Source, "read", until_250)
        code, _, err = command(*arguments)
    assert (code, "--resume carries on" in err, (tmp_path / "out.gz").exists()) == (130, True, False)
    return arguments


@pytest.mark.parametrize("name", COMMANDS)
def test_every_subcommand_has_help(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: hybrid {name}")


def test_ids_stay_unique_across_files(command, write):
    named = "id('a',1).\n" + boxer("dogs/NNS/dog", "drs([1:x1],[1:pred(x1,dog,n,0)])")
    files = [write("1.drs", named), write("2.sbn.gz", gzip.compress(drss(2).encode()))]
    code, out, _ = command("convert", files[0], "--to", "mrp", files[1], write("3.xz", lzma.compress(named.encode())))
    records = list(map(json.loads, out.splitlines()))
    assert (code, [record["id"] for record in records]) == (0, ["a", "2", "3", "3:a"])
    assert records[1]["document"] == str(files[1])


def test_alignments_come_on_request(command):
    arguments = "convert", "--text", boxer("big/JJ dogs/NNS/dog", "drs([2:x1],[2:pred(x1,dog,n,0)])")
    assert "(d / dog)" in command(*arguments)[1]
    assert "(d / dog~e.1)" in command(*arguments, "--alignments")[1]


def test_a_text_past_a_limit_is_a_failed_item(command):
    code, _, err = command("convert", "--text", "dog.n.01" + " NEGATION <1 dog.n.01" * 201)
    assert (code, "--text" in err, "nested" in err) == (1, True, True)


def test_a_drs_that_breaks_the_converter_costs_no_other(command, write, monkeypatch):
    read = Source.read
    monkeypatch.setattr(Source, "read", lambda source: {}[0] if source.item.line == 40 else read(source))
    code, out, err = command("convert", write("in.sbn", drss(100)))
    assert (code, out.count("bark-01"), err.count("\n")) == (1, 99, 1)
    assert "line 40: a fault in hybrid itself (KeyError)" in err


def test_a_graph_too_deep_to_explain_costs_no_other(command, write):
    code, out, err = command("convert", write("in.sbn", "cat.n.01 Owner +1 " * 1000 + drss(2)), "--explain")
    assert (code, "bark-01" in out, "line 1" in err) == (1, True, True)


def test_workers_change_no_byte(command, write):
    path = write("in.sbn", drss(200) + BAD + drss(100))
    code, out, err = command("convert", path)
    assert (code, out.count("bark-01"), "line 201" in err) == (1, 300, True)
    assert command("convert", path, "--jobs", 2) == (code, out, err)


def test_resuming_does_the_rest_and_remembers_failures(command, interrupted, tmp_path):
    code, _, err = command(*interrupted, "--resume", "--jobs", 2)
    assert (code, err) == (1, "hybrid: 1 of the items failed before the run was interrupted\n")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()).decode() == command(*interrupted, "-o", "-")[1]
    assert sorted(os.listdir(tmp_path)) == ["in.sbn", "out.gz"]


@pytest.mark.parametrize(
    ("options", "changes", "cause"),
    [
        (["--no-wiki"], {}, "differs in its option wiki"),
        ([], {"in.sbn": BAD + drss(301)}, "differs in its input's size"),
        ([], {"in.sbn": BAD + drss(300).replace("dog", "cat", 1)}, "the input is not that"),
        ([], {"out.gz.partial/output": ""}, "damaged"),
        ([], {"out.gz.partial/progress.json": "{"}, "damaged"),
    ],
)
def test_resuming_another_run_is_refused(command, interrupted, write, tmp_path, options, changes, cause):
    for name, text in changes.items():
        write(name, text)
    code, _, err = command(*interrupted, "--resume", *options)
    assert (code, cause in err, (tmp_path / "out.gz.partial/output").exists()) == (2, True, True)


def test_two_runs_do_not_share_an_output(command, interrupted, tmp_path):
    with FileLock(tmp_path / "out.gz.partial/lock"):
        assert "another run" in command(*interrupted)[2]


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_killed_run_leaves_no_worker_and_resumes_in_mid_line(command, write, tmp_path, stop, code):
    out = tmp_path / "out"
    with started("convert", "-o", out, "--jobs", 2, start_new_session=True) as process:
        # With its input still open, the run cannot end before the signal comes.
        process.stdin.write(drss(5000).encode())
        process.stdin.flush()
        wait_for(tmp_path / "out.partial/progress.json")
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        # The pipe ends only once the workers have gone too.
        assert (b"Traceback" in process.stderr.read(), process.wait(), out.exists()) == (False, code, False)
    with open(tmp_path / "out.partial/output", "a") as file:
        file.write("(b / ba")
    with started("convert", "-o", out, "--resume") as process:
        assert process.communicate(drss(5000).encode()) == (b"", b"")
    assert out.read_text() == command("convert", write("in.sbn", drss(5000)))[1]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_slow_pipe_gets_its_answers(jobs):
    with started("convert", "--to", "mrp", "--jobs", jobs) as process:
        process.stdin.write((DRS.format(2) + "\n").encode())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert b"bark-01" in process.stdout.readline()


def test_a_line_typed_at_a_terminal_is_answered():
    keyboard, terminal = pty.openpty()
    with started("parse", "-f", "dm", stdin=terminal) as process:
        os.write(keyboard, b"dogs bark\n")
        assert select.select([process.stdout], [], [], 60)[0]
        assert json.loads(process.stdout.readline())["input"] == "dogs bark"
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize(("stream", "code"), [("stdin", 2), ("stdout", 2), ("stderr", 0)])
def test_a_closed_standard_stream(write, monkeypatch, stream, code):
    monkeypatch.setattr(sys, stream, None)
    assert main(["convert", "-" if stream == "stdin" else str(write("in.sbn", drss(1)))]) == code


def test_progress_shows_on_a_terminal_only(capsys, monkeypatch):
    def slow():
        yield 1
        time.sleep(1.1)
        yield 2

    items = slow()
    assert progress(items, "graphs") is items
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert (list(progress(items, "graphs")), "2 graphs" in capsys.readouterr().err) == ([1, 2], True)


@pytest.mark.parametrize(
    "trouble",
    [
        "os.kill(os.getpid(), signal.SIGINT)",
        "with contextlib.suppress(BaseException): os.kill(os.getpid(), signal.SIGINT); time.sleep(0.1)",
    ],
)
@pytest.mark.parametrize("module", ["argparse", "hybrid.conversion"])
def test_ctrl_c_during_an_import(module, trouble):
    program = f"""if 1:
        import contextlib, os, signal, sys, time
        class Finder:
            def find_spec(name, *_):
                if name == {module!r}:
                    {trouble}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.meta_path.insert(0, Finder)
        from hybrid.cli import script
        script()"""
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, "convert"], **pipes) as process:
        assert (process.wait(30), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        RuntimeError("DefaultCPUAllocator: can't allocate memory: you tried to allocate 2359296 bytes"),
        ImportError("libtorch_cpu.so: failed to map segment from shared object"),
    ],
)
def test_running_out_of_memory(command, monkeypatch, error):
    monkeypatch.setattr("hybrid.cli.convert.run", Mock(side_effect=error))
    assert command("convert") == (2, "", "hybrid: out of memory\n")


def test_an_error_that_ctrl_c_causes_is_only_ctrl_c(command, monkeypatch):
    error = AttributeError()
    error.__context__ = KeyboardInterrupt()
    monkeypatch.setattr("hybrid.cli.convert.run", Mock(side_effect=error))
    assert command("convert") == (130, "", "")


def test_a_sentence_in_place_of_a_file_gets_a_hint(command):
    code, _, err = command("parse", "Dogs bark.")
    assert (code, "--text" in err) == (2, True)


def test_text_that_the_locale_could_not_decode(command):
    assert "/ café" in command("convert", "--text", "caf\udcc3\udca9.n.01")[1]
    assert "/ café" in command("convert", "--text", "caf\udce9.n.01", "--encoding", "latin-1")[1]


@pytest.mark.parametrize("line", [1, 3, 2000])
def test_a_byte_that_does_not_decode_is_located(command, write, line):
    path = write("in", b"# a comment\n" * (line - 1) + b"(c / caf\xe9)\n")
    assert f"in, line {line}: the text is not utf-8" in command("validate", path)[2]


def test_a_full_disk(write, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    with started("convert", write("in.sbn", drss(300)), "-o", tmp_path / "out", preexec_fn=limit) as process:
        _, err = process.communicate()
    assert (process.returncode, b"out: cannot write the file" in err, b"Traceback" in err) == (2, True, False)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("convert in.sbn missing", "missing: cannot read the file"),
        ("score - -", "only one of the files"),
        ("convert .", "cannot read the file"),
        ("convert latin -o out", "--encoding"),
        ("convert in.sbn --encoding klingon", "unknown encoding"),
        ("convert in.sbn -o in.sbn", "would replace the input"),
        ("convert in.sbn -o no/out", "no/out: cannot write the file"),
        ("convert in.sbn --text dog.n.01", "not both"),
        ("convert in.sbn --resume", "needs the -o FILE"),
        ("convert in.sbn --jobs 0", "at least 1"),
        ("score in.sbn in.sbn --seed -1", "at least 0"),
        ("parse --text caf\udce9", "--encoding"),
        ("convert in.sbn --to sdp", "not amr"),
        ("convert in.sbn --scheduler nowhere", "pip install 'hybrid-mrp[dask]'"),
        ("parse in.sbn -f mrs", "unknown framework"),
        ("parse in.sbn -f eds --to conllu", "not eds"),
        ("parse in.sbn --erg 2020", "2025, 1214"),
        ("parse in.sbn --device tpu", "unknown device"),
        ("parse in.sbn --model nowhere", "not a model folder"),
        ("parse latin -f dm", "--encoding"),
    ],
)
def test_mistakes(command, write, tmp_path, monkeypatch, arguments, cause):
    write("in.sbn", drss(1))
    write("latin", "café.n.01".encode("latin-1"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, out, err = command(*arguments.split())
    assert (code, out, cause in err) == (2, "", True), err
    assert sorted(os.listdir()) == ["in.sbn", "latin"]
