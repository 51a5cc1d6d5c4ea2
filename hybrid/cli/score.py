"""`hybrid score`"""

from __future__ import annotations

import json
from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from hybrid import formats
from hybrid.cli.arguments import add_encoding, chosen, seed
from hybrid.cli.console import tell
from hybrid.errors import OnError, UsageError
from hybrid.scoring import Score, compare, score


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("gold", metavar="GOLD")
    command.add_argument("system", metavar="SYSTEM")
    command.add_argument("--metric", help="smatch, mrp, edm, sdp or ucca (default: the framework's own)")
    command.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    command.add_argument("--items", action="store_true", help="also show what each graph missed and added")
    command.add_argument("--against", metavar="FILE", help="a second system, for a paired test")
    command.add_argument("--seed", type=seed, default=0, help="of the interval and the paired test")
    command.add_argument("-f", "--framework", choices=("dm", "psd"), help="of SDP or CoNLL-U, if no label tells it")
    add_encoding(command)
    smatch = command.add_argument_group("Smatch")
    smatch.add_argument("--wiki", action=BooleanOptionalAction, default=True, help="count :wiki")
    smatch.add_argument("--breakdown", action="store_true", help="add unlabelled, concepts, negation and the rest")
    smatch.add_argument("--top-concept", action="store_true", help="a top matches only with its concept, as in mtool")
    smatch.add_argument("--reference", action="store_true", help="run the smatch package, whose search is random")


def run(arguments: Namespace, on_error: OnError) -> None:
    if [arguments.gold, arguments.system, arguments.against].count("-") > 1:
        raise UsageError("standard input can stand for only one of the files")
    options = chosen(arguments, "framework", "wiki", "top_concept", "breakdown", "reference", "seed", "encoding")
    gold = arguments.gold
    if arguments.against:  # a pipe can be read only once
        gold = list(formats.load(gold, framework=arguments.framework, encoding=arguments.encoding))

    def scored(path: str) -> Score:
        return score(gold, path, arguments.metric, on_error=on_error, **options)

    result, other = scored(arguments.system), arguments.against and scored(arguments.against)
    for name, each in ((arguments.system, result), (arguments.against, other)):
        for remark in each.remarks() if each else ():
            tell(f"{name}: {remark}")

    if arguments.json:
        record = result.to_json(items=arguments.items)
        if other:
            record["against"] = other.to_json() | compare(result, other)._asdict()
        print(json.dumps(record, ensure_ascii=False, indent=2))
        return
    if arguments.items:
        _print_items(result)
    print(result)
    if other:
        print(f"\n{arguments.against}: F1 {100 * other.f1:.2f}\n{compare(result, other)}")


def _print_items(result: Score) -> None:
    for number, item in enumerate(result.items, 1):
        print(f"{item.id or f'#{number}'}: F1 {100 * item.f1:.2f}")
        for kind, differences in (("missed", item.missed), ("added ", item.added)):
            for difference in differences:
                print(f"  {kind} {difference}")
    print()
