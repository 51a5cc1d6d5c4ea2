import pytest
from hypothesis import settings

from hybrid.cli import main

settings.register_profile("quick", max_examples=150, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def command(capsys):
    """Runs `hybrid` in this process; returns its exit code, output and messages."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return (code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def make(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return make


@pytest.fixture(scope="session")
def served():
    """The address of the service, running in this process with the shipped model."""
    from hybrid import load
    from hybrid.server import Server

    with Server(load(), port=0, allowed_hosts=["lab.example"]).in_background() as url:
        yield url
