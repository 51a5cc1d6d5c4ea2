"""The command line's grammar."""

from __future__ import annotations

import os
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path

from hybrid import __version__


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="hybrid", description="English sentences and DRSs to meaning graphs.")
    parser.add_argument("--version", action="version", version=f"hybrid {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, add_arguments in (
        ("convert", "convert DRSs to AMR", _convert),
        ("parse", "parse sentences to graphs", _parse),
        ("score", "score graphs against gold", _score),
        ("validate", "check graphs against their framework's rules", _validate),
        ("relabel", "learn relabel tables from DRSs and their gold AMRs", _relabel),
        ("lexicon", "compile the lexicon from its sources", _lexicon),
        ("train", "train a model from a recipe", _train),
    ):
        add_arguments(commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."))
    return parser


def _input(command: ArgumentParser) -> None:
    command.add_argument("file", nargs="?", metavar="FILE", help="plain, .gz or .xz; - or nothing for standard input")
    _encoding(command)


def _encoding(command: ArgumentParser) -> None:
    command.add_argument("--encoding", default="utf-8", help="of the input (default: utf-8)")


def _drs_options(command: ArgumentParser) -> None:
    notations = "sbn, clf, prolog, xml, boxes or nltk (default: recognised from the text)"
    command.add_argument("--from", dest="notation", metavar="NOTATION", help=notations)
    command.add_argument("--lexicon", metavar="FOLDER", help="TSV files whose rows take the place of the shipped ones")


def _data(command: ArgumentParser) -> None:
    default = os.environ.get("HYBRID_DATA", "../shared/data")
    command.add_argument(
        "--data", type=Path, default=default, metavar="FOLDER", help="the sources (default: $HYBRID_DATA)"
    )


def _convert(command: ArgumentParser) -> None:
    _input(command)
    command.add_argument("--text", help="convert this DRS instead of a file")
    _drs_options(command)
    command.add_argument("--to", choices=("penman", "mrp"), default="penman")
    command.add_argument("--tables", metavar="FOLDER", help="relabel tables to use instead of the shipped ones")
    command.add_argument("--relabel", action=BooleanOptionalAction, default=True, help="apply the relabel tables")
    command.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="give names a :wiki")
    command.add_argument("--spotlight", metavar="URL", help="send sentences to this DBpedia Spotlight annotate address")
    command.add_argument("--explain", action="store_true", help="show each step, and the rule or row behind each node")


def _parse(command: ArgumentParser) -> None:
    _input(command)
    command.add_argument("--text", help="parse this sentence instead of a file")
    command.add_argument(
        "-f", "--framework", default="amr", help="dm, psd, eds, ucca or amr (the default); a list; or all"
    )
    sources = "lines: one sentence a line (the default); mrp: the ids and sentences of MRP or PENMAN graphs"
    command.add_argument("--from", dest="source", choices=("lines", "mrp"), default="lines", help=sources)
    command.add_argument("--to", choices=("penman", "mrp", "actions"), help="default: penman for AMR, else mrp")
    command.add_argument("--mode", default="auto", help="auto (the default) or neural")
    command.add_argument("--model", metavar="FOLDER", help="a model to use instead of the shipped one")


def _score(command: ArgumentParser) -> None:
    command.add_argument("gold", metavar="GOLD")
    command.add_argument("system", metavar="SYSTEM")
    command.add_argument("--metric", help="smatch, mrp, edm, sdp or ucca (default: the framework's own)")
    command.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    command.add_argument("--items", action="store_true", help="also show what each graph missed and added")
    command.add_argument("--against", metavar="FILE", help="a second system, for a paired test")
    command.add_argument("--seed", type=int, default=0, help="of the interval and the paired test")
    _encoding(command)
    smatch = command.add_argument_group("Smatch")
    smatch.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="count :wiki")
    smatch.add_argument("--breakdown", action="store_true", help="add unlabelled, concepts, negation and the rest")
    smatch.add_argument("--top-concept", action="store_true", help="a top matches only with its concept, as in mtool")
    smatch.add_argument("--reference", action="store_true", help="run the smatch package, whose search is random")


def _validate(command: ArgumentParser) -> None:
    _input(command)


def _relabel(command: ArgumentParser) -> None:
    command.add_argument("drs_file", metavar="DRS_FILE")
    command.add_argument("gold_file", metavar="GOLD_FILE")
    command.add_argument("--out", required=True, type=Path, metavar="FOLDER")
    command.add_argument("-f", "--framework", choices=("amr",), default="amr")
    command.add_argument("--force", action="store_true", help="replace tables that are in the folder already")
    _drs_options(command)
    _encoding(command)


def _lexicon(command: ArgumentParser) -> None:
    command.add_argument("--out", required=True, type=Path, metavar="FOLDER")
    command.add_argument("--force", action="store_true", help="replace tables that are in the folder already")
    command.add_argument(
        "--wordnet", type=Path, default="/usr/share/wordnet", metavar="FOLDER", help="WordNet 3.0's files"
    )
    _data(command)


def _train(command: ArgumentParser) -> None:
    command.add_argument("--recipe", required=True, type=Path, metavar="FILE")
    command.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="for the model and its checkpoint")
    command.add_argument("--minutes", type=float, help="a time budget to use instead of the recipe's")
    _data(command)
