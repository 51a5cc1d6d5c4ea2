"""Quick checks against the corpora. The figures themselves come from `benchmarks/`."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import pytest
from helpers import DATA, needs_data

import hybrid
from hybrid import formats
from hybrid.files import read_lines, shipped

pytestmark = needs_data
SAMPLE = DATA / "mrp-sample"


# koller.mrp gives two nodes one id, and is refused.
MRP_FILES = [path for path in sorted(SAMPLE.glob("*/**/*.mrp")) if path.parts[-2:] != ("ucca", "koller.mrp")]


def said(value):
    """An empty list, null and an absent field say the same."""
    if isinstance(value, dict):
        return {key: said(inner) for key, inner in value.items() if inner not in ([], None)}
    return [said(inner) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize("path", MRP_FILES, ids=lambda path: "/".join(path.parts[-2:]))
def test_mrp_files_lose_nothing(path):
    for line in filter(str.strip, read_lines(path)):
        record = json.loads(line)
        written = formats.mrp.decode(line).to_mrp()
        assert said({key: written[key] for key in record}) == said(record | {"id": str(record["id"])})


@pytest.mark.parametrize("framework", ["dm", "psd", "eds", "ucca", "amr"])
def test_gold_is_valid(framework):
    assert [
        fault for graph in formats.load(SAMPLE / f"sample/{framework}/wsj.mrp") for fault in hybrid.validate(graph)
    ] == []


@pytest.mark.parametrize("path", sorted(SAMPLE.glob("oracle/*.json")), ids=lambda path: path.stem)
def test_scores_agree_with_mtool(path):
    record = json.loads(path.read_text())
    metric, theirs = record["metric"], record["result"]
    gold = list(islice(formats.load(SAMPLE / record["gold"]), theirs["n"]))
    system = SAMPLE / record["system"]
    if system.name == "first.system.amr":  # mtool overlooks its missing bracket
        system = system.read_text().strip() + ")"
    ours = hybrid.score(gold, system, metric, top_concept=metric == "smatch")
    total = theirs.get("all") or theirs.get("labeled") or theirs
    total = total.get("primary", total)
    assert ours.exact
    assert ours.counts[:2] == (total["g"], total["s"])
    assert (
        ours.counts.matched == total["c"]
        if theirs.get("exact", theirs["n"]) == theirs["n"]
        else ours.counts.matched >= total["c"]
    )
    if metric == "ucca":
        assert ours.parts["remote"][:3] == tuple(theirs["labeled"]["remote"][key] for key in "gsc")
    for item in ours.items if metric == "mrp" else ():
        if (own := theirs["scores"][gold[0].framework].get(item.id)) and own["exact"]:
            assert item.counts.matched == sum(own[part]["c"] for part in item.parts)


@pytest.mark.parametrize(
    ("framework", "folder", "floor"), [("eds", "eds/redwoods", 0.91), ("dm", "dm/redwoods-derived", 0.91)]
)
def test_the_parser_on_dev(framework, folder, floor):
    gold = list(islice(formats.load(DATA / folder / "wsj20.mrp.xz"), 300))
    parsed = list(hybrid.parse_many((graph.input for graph in gold), framework))
    assert hybrid.score(gold, parsed).f1 > floor
    assert not any(map(hybrid.validate, parsed))


def test_the_converter_on_dev():
    graphs = islice(hybrid.convert_file(DATA / "drs/boxer-output/little-prince/little-prince.unresolved.drs.xz"), 143)
    named = [replace(graph, id=f"lpp_1943.{graph.id}") for graph in graphs]
    assert hybrid.score(DATA / "amr/little-prince/dev.amr", named, wiki=False).f1 > 0.69


def test_prolog_and_xml_give_the_same_amr():
    prolog, xml = (
        list(hybrid.convert_file(DATA / f"drs/boxer-output/fracas/fracas.verbnet.{kind}.xz")) for kind in ("drs", "xml")
    )
    assert prolog == xml
    assert not any(map(hybrid.validate, prolog))


def test_sbn_and_clauses_agree():
    sbn, clauses = (
        hybrid.convert_file(DATA / f"drs/{folder}/gold/dev.txt.xz")
        for folder in ("pmb-4.0.0-sbn/en", "pmb-clf/pmb-4.0.0")
    )
    assert hybrid.score(sbn, clauses).f1 > 0.97


def test_the_relabel_tables_regenerate_byte_for_byte(tmp_path):
    subprocess.run([sys.executable, shipped("relabel_tables") / "regenerate.py", tmp_path, "-f", "amr"], check=True)
    for name in ("amr/concepts.tsv", "amr/roles.tsv"):
        assert (tmp_path / name).read_bytes() == (shipped("relabel_tables") / name).read_bytes()
