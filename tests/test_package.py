import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import hybrid

ROOT = Path(__file__).parent.parent


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize(
    ("call", "unwanted"),
    [
        ("hybrid.convert('dog.n.01')", {"torch", "nltk", "scipy", "numpy", "requests"}),
        ("hybrid.score('(a / b)', '(a / c)')", {"torch", "nltk", "lark"}),
        ("hybrid.parse('Dogs bark.', 'dm', mode='neural')", {"transformers", "nltk", "lark"}),
    ],
)
def test_each_job_imports_only_its_own_libraries(call, unwanted):
    modules = python("-c", f"import sys, hybrid; {call}; print(*sys.modules)", check=True).stdout.split()
    assert unwanted.isdisjoint(modules)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"torch", "numpy", "lark", "penman"}),
        (["parse", "--help"], {"torch", "numpy", "lark"}),
        (["convert", "--text", "dog.n.01"], {"torch", "numpy", "tqdm", "filelock", "multiprocessing", "networkx"}),
    ],
)
def test_the_command_imports_nothing_slow_that_it_does_not_need(arguments, unwanted):
    report = python("-X", "importtime", "-m", "hybrid", *arguments, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert ("hybrid.cli" in modules, unwanted & modules) == (True, set())


def test_imports_run_one_way():
    result = python("-c", "from importlinter.cli import lint_imports; exit(lint_imports(no_cache=True))", cwd=ROOT)
    assert result.returncode == 0, result.stdout


def test_every_module_has_a_layer():
    (contract, *_) = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    layers = tuple(f"{name.strip()}.".replace(".", "/") for layer in contract["layers"] for name in layer.split("|"))
    paths = (path.relative_to(ROOT / "hybrid").with_suffix("").as_posix() for path in ROOT.glob("hybrid/**/*.py"))
    outside = {path for path in paths if not f"{path}/".startswith(layers)}
    assert outside == {"__init__", "drs/__init__", "symbolic/__init__"}


def test_the_documented_modules_need_no_import_of_their_own():
    script = "import hybrid; hybrid.formats.load, hybrid.preprocessing.for_amr, hybrid.server.create_app"
    assert python("-c", script).stderr == ""


def test_every_public_name_exists():
    assert all(getattr(hybrid, name) for name in hybrid.__all__)


def test_the_wheel_works_from_another_folder(tmp_path):
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT, check=True)
    (wheel,) = tmp_path.glob("hybrid_mrp-*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert (tmp_path / "site/hybrid/py.typed").exists()
    tables = [path.relative_to(ROOT) for path in ROOT.glob("relabel_tables/*/*.tsv")]
    assert tables and all((tmp_path / "site/hybrid" / path).exists() for path in tables)
    assert "[spacy_factories]" in next(tmp_path.glob("site/*.dist-info/entry_points.txt")).read_text()
    script = f"import hybrid, runpy; print(hybrid.__file__); runpy.run_path({str(ROOT / 'examples/demo.py')!r})"
    out = python("-c", script, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}, check=True).stdout
    assert out.startswith(str(tmp_path / "site"))
    assert "like-01" in out
    assert "_cost_v_1" in out


def test_standard_input_and_utf8_output_in_any_locale():
    result = subprocess.run(
        [sys.executable, "-m", "hybrid", "convert"],
        input='city.n.01 Name "Łódź"'.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (result.returncode, ':op1 "Łódź"' in result.stdout.decode()) == (0, True)


def test_a_closed_pipe_ends_quietly(write):
    path = write("many.sbn", "dog.n.01 bark.v.04 Agent -1\n" * 20_000)
    with subprocess.Popen(
        [sys.executable, "-m", "hybrid", "convert", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hybrid.formats.dump([], "graphs.mrp"), "an open file, not a path"),
        (lambda: hybrid.compare("first.amr", "second.amr"), "two results of hybrid.score"),
    ],
)
def test_a_path_in_the_wrong_place_is_explained(call, message):
    with pytest.raises(hybrid.HybridError, match=message):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_loading_starts_no_threads_that_would_slow_a_parsing_thread():
    count = "print(len(os.listdir('/proc/self/task')))"
    result = python("-c", f"import os, hybrid, torch; {count}; hybrid.load(); {count}", cwd=ROOT, check=True)
    before, after = result.stdout.split()
    assert before == after


@pytest.mark.skipif(sys.platform != "linux", reason="torch has GNU's OpenMP only there")
@pytest.mark.parametrize(("own", "spins"), [({}, 1000), ({"GOMP_SPINCOUNT": "7"}, 7)])
def test_the_commands_idle_threads_soon_give_way(own, spins):
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    environment |= own | {"OMP_DISPLAY_ENV": "verbose"}
    result = python("-m", "hybrid", "parse", "-f", "dm", "--text", "Hi.", cwd=ROOT, env=environment, check=True)
    assert f"GOMP_SPINCOUNT = '{spins}'" in result.stderr
