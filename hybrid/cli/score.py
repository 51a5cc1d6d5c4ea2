"""`hybrid score`"""

from __future__ import annotations

import json
from argparse import Namespace

from hybrid.cli import tell
from hybrid.errors import OnError
from hybrid.scoring import Score, compare, score


def run(arguments: Namespace, on_error: OnError) -> None:
    options = {
        name: getattr(arguments, name) for name in ("wiki", "top_concept", "breakdown", "reference", "seed", "encoding")
    }
    result = score(arguments.gold, arguments.system, arguments.metric, on_error=on_error, **options)
    other = arguments.against and score(
        arguments.gold, arguments.against, arguments.metric, on_error=on_error, **options
    )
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
