"""A graph's id, sentence and further fields as one-line comments.

Where a comment cannot hold a value as it is, it holds the nearest that it can, for other tools to read, and a second
comment, whose key ends in `-json`, holds the exact value.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from hybrid.graph import Graph

_EXACT = "-json"
_KEY = re.compile(r"[\w.-]+")
_OFFSET = re.compile(r"[0-9]{1,18}")
_NOT_EXTRAS = ("flavor", "version", "framework")

Flatten = Callable[[str], str]


def extras_of(graph: Graph) -> dict[str, Any]:
    """The further fields that mean something outside MRP, such as `mode` and `offset`."""
    return {key: value for key, value in graph.extras.items() if key not in _NOT_EXTRAS and _KEY.fullmatch(key)}


def to_comments(graph: Graph, own: Mapping[str, Any], flatten: Flatten) -> dict[str, str]:
    """The format's `own` fields, then the graph's extras."""
    comments = {}
    for key, value in {**own, **extras_of(graph), **own}.items():
        if isinstance(value, str):
            comments[key] = flatten(value).strip()
            if comments[key] == value:
                continue
        elif key == "offset" and graph.offset is not None:
            comments[key] = str(value)
            continue
        if value is not None:
            comments[key + _EXACT] = json.dumps(value).replace("::", r":\u003a").replace("::", r":\u003a")
    return comments


def from_comments(comments: Mapping[str, str], flatten: Flatten) -> dict[str, Any]:
    fields: dict[str, Any] = dict(comments)
    if _OFFSET.fullmatch(comments.get("offset", "")):
        fields["offset"] = int(comments["offset"])
    for key in [key.removesuffix(_EXACT) for key in comments if key.endswith(_EXACT)]:
        try:
            exact = json.loads(comments[key + _EXACT])
        except (ValueError, RecursionError):  # someone else's field
            continue
        del fields[key + _EXACT]
        # If the plain comment has been edited since, it wins.
        if key not in comments or (isinstance(exact, str) and flatten(exact).strip() == comments[key]):
            fields[key] = exact
    return fields


def take_text(fields: dict[str, Any], key: str) -> str | None:
    value = fields.pop(key, None)
    return None if value is None else str(value)
