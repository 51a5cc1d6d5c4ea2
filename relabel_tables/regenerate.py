"""Regenerate the shipped tables, byte for byte: `python relabel_tables/regenerate.py [FOLDER] [-f FRAMEWORK ...]`.

AMR's are learnt from the training part of the Little Prince corpus and Boxer's DRSs for it. The others are learnt from
training sentences, the model's trees for them and the builder's DRSs, so they change with the model and the builder.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from hybrid import formats
from hybrid.cli.arguments import add_data
from hybrid.conversion import Converter
from hybrid.corpora import silver_psd
from hybrid.errors import HybridError
from hybrid.files import find_files
from hybrid.graph import FLAVORS, Graph
from hybrid.overlap import held_out, normalised
from hybrid.parser import Parser
from hybrid.relabelling import learn_amr_tables, learn_tables, pair, read_gold, with_syntax

# Fiction, essays, everyday sentences, questions, travel and news.
PROFILES = "sh-spec scm bcs rtc000 rtc001 trec hike wsj01".split()
REDWOODS = {"dm": "dm/redwoods-derived", "eds": "eds/redwoods"}
HELD_OUT = ["amr/little-prince/*.amr", "mrp-sample/pairs/lpps.gold.amr.mrp"]
ALSO_HELD_OUT = [
    "mrp-sample/sample/dm/wsj.mrp",
    *(f"{corpus}/{split}.*.xz" for corpus in ("ucca/*", "syntax/ud-ewt") for split in ("dev", "test")),
]


def gold_graphs(framework: str, data: Path) -> Iterator[Graph]:
    if framework == "ucca":
        return formats.load(data / "ucca/ewt/train.mrp.xz")
    if framework == "psd":
        silver = silver_psd.build(data / "syntax/ud-ewt/train.conllu.xz", data / "syntax/propbank-ewt/train.jsonl.xz")
        return islice(silver, 0, None, 2)
    return (graph for name in PROFILES for graph in formats.load(data / REDWOODS[framework] / f"{name}.mrp.xz"))


def unseen_sentences(data: Path) -> set[str]:
    rows = [line.split("\t") for line in (data / "eds/profiles.tsv").read_text("utf-8").splitlines()]
    profiles = [f"{REDWOODS['dm']}/{name}.mrp.xz" for name, split, *_ in rows if split in ("dev", "test")]
    return held_out(find_files(data, [*HELD_OUT, *ALSO_HELD_OUT, *profiles]))


def regenerate_amr(data: Path, out: Path) -> None:
    converter = Converter(relabel=False, wiki=False)
    results = converter.scan(data / "drs/boxer-output/little-prince/little-prince.unresolved.drs.xz")
    ours = [result if isinstance(result, HybridError) else result.inverted for result in results]
    pairs = pair(ours, read_gold(data / "amr/little-prince/train.amr.xz", "amr")[1])
    unseen = held_out(find_files(data, HELD_OUT))
    learn_amr_tables([(graph, gold) for graph, gold in pairs if normalised(gold.input or "") not in unseen], out)


def main() -> None:
    command = ArgumentParser(description=__doc__)
    command.add_argument("out", nargs="?", type=Path, default=Path(__file__).parent, metavar="FOLDER")
    command.add_argument("-f", "--frameworks", nargs="+", choices=FLAVORS, default=list(FLAVORS))
    command.add_argument("--model", metavar="FOLDER", help="the model that parses the sentences")
    add_data(command)
    arguments = command.parse_args()
    if "amr" in arguments.frameworks:
        regenerate_amr(arguments.data, arguments.out / "amr")
    projected = [framework for framework in arguments.frameworks if framework != "amr"]
    unseen = unseen_sentences(arguments.data) if projected else set()
    parser, converter = Parser(arguments.model), Converter(wiki=False)
    for framework in projected:
        gold = [
            graph for graph in gold_graphs(framework, arguments.data) if normalised(graph.input or "") not in unseen
        ]
        results = with_syntax([(None, graph) for graph in gold], parser, converter)
        triples = [result for result in results if not isinstance(result, HybridError)]
        sizes = learn_tables(framework, triples, arguments.out / framework)
        print(f"{framework}: {len(triples)} of {len(gold)} sentences gave {sum(sizes.values())} rows")


if __name__ == "__main__":
    main()
