"""`hybrid train`"""

from __future__ import annotations

import logging
from argparse import Namespace
from dataclasses import replace

from hybrid.errors import OnError
from hybrid.training.recipe import Recipe
from hybrid.training.run import train


def run(arguments: Namespace, on_error: OnError) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("hybrid").setLevel(logging.INFO)
    recipe = Recipe.read(arguments.recipe)
    if arguments.minutes is not None:
        recipe = replace(recipe, minutes=arguments.minutes, steps=None)
    train(recipe, arguments.data, arguments.out)
