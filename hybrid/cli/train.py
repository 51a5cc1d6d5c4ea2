"""`hybrid train`"""

from __future__ import annotations

import logging
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from hybrid.cli.arguments import add_data, add_model, seed
from hybrid.errors import OnError

_SETTINGS = ("minutes", "steps", "encoder", "model", "seed", "encoding")


def add_arguments(command: ArgumentParser) -> None:
    files = {"action": "extend", "nargs": "+", "type": _framework_and_file, "metavar": "FRAMEWORK=FILE"}
    command.add_argument("--corpus", **files, help="training graphs: MRP, PENMAN, SDP, CoNLL-U or UCCA XML")  # type: ignore[arg-type]
    command.add_argument("--dev", **files, help="graphs on which to choose the best checkpoint")  # type: ignore[arg-type]
    command.add_argument("--out", required=True, metavar="FOLDER", help="for the model; a killed run resumes from it")
    command.add_argument("--force", action="store_true", help="replace the model or checkpoint in that folder")
    command.add_argument("--minutes", type=float, help="the time for training steps (default: 10)")
    command.add_argument("--steps", type=int, help="a budget in steps instead, with which a run repeats exactly")
    command.add_argument("--encoder", metavar="NAME", help="start a new model from this BERT-like encoder")
    add_model(command)
    command.add_argument("--seed", type=seed)
    command.add_argument("--encoding", help="of the corpora (default: utf-8)")
    command.add_argument("--recipe", metavar="FILE", help="corpora and settings in TOML, instead of --corpus")
    add_data(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    from hybrid.training.api import train

    logging.basicConfig(format="%(message)s")
    logging.getLogger("hybrid").setLevel(logging.INFO)
    settings = {name: value for name in _SETTINGS if (value := getattr(arguments, name)) is not None}
    bar = tqdm(total=1, bar_format="{l_bar}{bar}| {remaining} left", disable=None, leave=False, delay=1)
    with bar, logging_redirect_tqdm():
        train(
            _by_framework(arguments.corpus),
            out=arguments.out,
            dev=_by_framework(arguments.dev),
            recipe=arguments.recipe,
            data=arguments.data if arguments.recipe else ".",
            device=arguments.device,
            force=arguments.force,
            on_error=on_error,
            on_step=lambda done: bar.update(min(done, 1) - bar.n),
            **settings,
        )


def _framework_and_file(text: str) -> tuple[str, str]:
    framework, _, file = text.partition("=")
    if not file:
        raise ArgumentTypeError(f"expected FRAMEWORK=FILE, as in amr=train.amr, not {text!r}")
    return framework, file


def _by_framework(pairs: list[tuple[str, str]] | None) -> dict[str, list[str]] | None:
    files = defaultdict(list)
    for framework, file in pairs or ():
        files[framework].append(file)
    return files or None
