"""`hybrid train`"""

from __future__ import annotations

import logging
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from hybrid.cli.arguments import add_data
from hybrid.errors import OnError, needing_extra


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("--recipe", required=True, type=Path, metavar="FILE")
    command.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="for the model and its checkpoint")
    command.add_argument("--minutes", type=float, help="a time budget to use instead of the recipe's")
    add_data(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    with needing_extra("train"):
        from hybrid.training.recipe import Recipe
        from hybrid.training.run import train

    logging.basicConfig(format="%(message)s")
    logging.getLogger("hybrid").setLevel(logging.INFO)
    recipe = Recipe.read(arguments.recipe)
    if arguments.minutes is not None:
        recipe = replace(recipe, minutes=arguments.minutes, steps=None)
    train(recipe, arguments.data, arguments.out)
