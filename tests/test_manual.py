"""The manual names all that a user can call, and its links lead somewhere."""

import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

import hybrid
from hybrid import errors, limits
from hybrid.cli.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "lexicon/README.md"]
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def read(name):
    return (ROOT / name).read_text("utf-8")


def section(title):
    return read("docs/reference.md").partition(f"## {title}\n")[2].partition("\n## ")[0]


def missing(names, text):
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_option_is_on_a_page_that_its_command_links_to(name):
    (row,) = re.findall(rf"^\| `hybrid {name}\b.*", section("Commands"), re.MULTILINE)
    text = "\n".join([section("Shared options"), *(read(f"docs/{page}") for page, _ in LINK.findall(row))])
    import_module(f"hybrid.cli.{name}").add_arguments(command := ArgumentParser(add_help=False))
    # The last spelling is the long one or, of a switch that is on by default, the one that turns it off.
    assert missing([action.option_strings[-1] for action in command._actions if action.option_strings], text) == []


def test_each_public_name_has_a_row():
    assert missing(hybrid.__all__, " ".join(re.findall(r"^\|([^|]*)", section("Python"), re.MULTILINE))) == []


def test_each_error_and_limit_is_stated():
    kinds = [name for name in vars(errors) if name.endswith("Error") and name != "OnError"]
    values = [f"{value:,}" for name, value in vars(limits).items() if name.startswith("MOST_")]
    assert missing(kinds + values, read("docs/files.md")) == []


def test_each_table_is_described_and_has_its_origin():
    tables = list(ROOT.glob("lexicon/*.tsv"))
    folders = {f"relabel_tables/{path.parent.name}" for path in ROOT.glob("relabel_tables/*/*.tsv")}
    assert missing([f"`{path.stem}`" for path in tables], read("docs/lexicon.md")) == []
    assert missing([*(path.name for path in tables), *folders], read("lexicon/README.md")) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in LINK.findall(re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings], name
