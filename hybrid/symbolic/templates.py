"""The pieces of AMR that tables hold: PENMAN without variables, such as `person :ARG0-of teach-01`.

One that starts with a role is added to a node that is there already, and `*` is where a dependent goes:
`:time (after :op1 *)`.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from hybrid.errors import ModelError
from hybrid.limits import check_nesting
from hybrid.roles import is_amr_role

SLOT = "*"
_TOKEN = re.compile(r'"[^"]*"|[()]|[^\s()]+')
_CONSTANT = re.compile(r'[+-]|-?\d[\d.]*|".*"|imperative|expressive|interrogative')
_FRAME = re.compile(r"(.+)-(\d\d)")


class Template(NamedTuple):
    concept: str | None
    branches: tuple[tuple[str, Template | str], ...] = ()
    """A role with a node, or with a constant."""


@lru_cache(1 << 13)
def is_frame(concept: str) -> bool:
    return bool(_FRAME.fullmatch(concept))


def split_sense(concept: str) -> tuple[str, str]:
    """The stem and the sense, which is empty unless the concept is a frame."""
    match = _FRAME.fullmatch(concept)
    return (match[1], match[2]) if match else (concept, "")


@lru_cache(1 << 13)
def parse_template(text: str) -> Template:
    tokens = _TOKEN.findall(text)[::-1]
    check_nesting(tokens.count("("))

    def node() -> Template:
        concept = tokens.pop() if tokens and tokens[-1][0] not in ":()" else None
        branches: list[tuple[str, Template | str]] = []
        while tokens and tokens[-1][0] == ":":
            role = tokens.pop()[1:]
            if not is_amr_role(role):
                raise ModelError(f":{role} is not an AMR role")
            value = tokens.pop() if tokens and tokens[-1][0] not in ":)" else SLOT
            if value != "(":
                branches.append((role, value.strip('"') if _CONSTANT.fullmatch(value) else Template(value)))
                continue
            branches.append((role, inner := node()))
            if inner.concept is None or not tokens or tokens.pop() != ")":
                raise ModelError(f"a bracket in {text!r} lacks its concept or is not closed")
        return Template(concept, tuple(branches))

    template = node()
    if tokens:
        raise ModelError(f"expected a role such as :ARG1 before {tokens[-1]!r} in {text!r}")
    return template
