"""From PENMAN's text to its trees."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import penman

from hybrid.errors import GraphError, Place
from hybrid.formats.trees import Tree
from hybrid.limits import MOST_NESTING, Block, check_nesting, check_size

ALIGNMENT = r"~(?:[a-z]\.?)?[0-9]+(?:,[0-9]+)*"

_OPEN_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+'
# A string that is not closed runs to the end of its line; to search on from each quote in it would take quadratic time.
_NOT_GRAPH = re.compile(rf'{_OPEN_STRING}"?|(?<![^\s()])#.*')
_ROLE_AT_END = re.compile(r':[^\s"():]*+\s*+$')
_LETTER = r'[^\s"()/:~#]'
_BRANCH = re.compile(
    rf"""
    (?: ( : {_LETTER}*+ (?:{ALIGNMENT})?+ ) \s*+ )?+                 # a role,
    (?: \( \s*+ ( {_LETTER}++ ) \s*+ / \s*+ )?+                      # the start of a node,
    ( (?: {_LETTER}++ | {_OPEN_STRING}" ) (?:{ALIGNMENT})?+ ) \s*+   # its concept or else the role's value,
    ( [\s)]*+ )                                                      # and the brackets that close
    | (?s:.+)
    """,
    re.VERBOSE | re.ASCII,
)


def split(lines: Iterable[str]) -> Iterator[tuple[int, list[str], str]]:
    """The first line, the metadata comments and the text of each graph. A missing bracket swallows no other graph."""
    comments: Block[str] = Block()
    block: Block[str] = Block()
    start = depth = 0
    for number, line in enumerate(lines, 1):
        first = line.lstrip()[:1]
        if first != ":" and block and _ends_graph(line, block[-1], depth):
            yield start, comments, "".join(block)
            comments, block, depth = Block(), Block(), 0
        if not block:
            start = number
            if first in ("", "#"):
                if "::" in line:
                    comments.append(line)
                continue
        block.append(line if line.endswith("\n") else line + "\n")
        bare = _bare(line) if '"' in line or "#" in line else line
        depth += bare.count("(") - bare.count(")")
    if block:
        yield start, comments, "".join(block)


def parse(text: str) -> list[Tree]:
    """The trees of one graph's text: more than one only where they share a line."""
    check_size(text)
    if tree := _usual_tree(text):
        return [tree]
    _check_brackets(text)
    if "#" in text:
        text = _NOT_GRAPH.sub(lambda match: match[0] if match[0][0] == '"' else " " * len(match[0]), text)
    try:
        return [tree.node for tree in penman.iterparse(text.split("\n"))]
    except penman.DecodeError as error:
        cause = f"not PENMAN: {error.message or 'unexpected text'}"
        raise GraphError(cause, Place(line=error.lineno, column=(error.offset or 0) + 1)) from None


def _bare(line: str) -> str:
    return _NOT_GRAPH.sub("", line)


def _ends_graph(line: str, previous: str, depth: int) -> bool:
    start = line.lstrip()
    if start.startswith("# ::") or (depth <= 0 and start[:1] in ("", "#", "(")):
        return True
    is_comment = previous.lstrip().startswith("#")
    return line[:1] == "(" and not is_comment and not _ROLE_AT_END.search(_bare(previous))


def _usual_tree(text: str) -> Tree | None:
    """What `penman.parse` gives, many times faster, for one tree with a concept on each node and no comment."""
    roots: list[tuple[str, Any]] = []
    branches = roots
    above: list[list[tuple[str, Any]]] = []  # the branches of the nodes that are open, outermost first
    for role, variable, value, closing in _BRANCH.findall(text.lstrip(" \t")):
        if not value or (not role) != (branches is roots) or len(above) == MOST_NESTING:
            return None
        if variable:
            above.append(branches)
            branches.append((role, (variable, own := [("/", value)])))
            branches = own
        else:
            branches.append((role, value))
        if closing:
            if (count := closing.count(")")) > len(above):
                return None
            branches = above[-count]
            del above[-count:]
    return roots[0][1] if len(roots) == 1 and not above and isinstance(roots[0][1], tuple) else None


def _check_brackets(text: str) -> None:
    """`penman` passes over whatever follows a graph."""
    masked = _NOT_GRAPH.sub(lambda match: ("_" if match[0][0] == '"' else " ") * len(match[0]), text)
    end = depth = 0
    for bracket in re.finditer(r"[()]|\Z", masked):
        if not depth and (stray := masked[end : bracket.end()].removesuffix("(").lstrip()):
            offset = masked.index(stray, end)
            found = text[offset:].split(None, 1)[0][:30]
            raise GraphError(f"expected a graph to start with '(', found {found!r}", Place.at(text, offset))
        if bracket[0]:
            depth += 1 if bracket[0] == "(" else -1
            check_nesting(depth)
            end = bracket.end()
    if depth:
        raise GraphError(f"the graph lacks {depth} closing bracket(s)", Place.at(text, len(text.rstrip())))
