"""Wikification (Bjerva et al. 2016, section 3.5): every name gets a `:wiki`, which is `-` unless its page is known."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hybrid.graph import Graph, Node
from hybrid.symbolic.entity_types import family
from hybrid.symbolic.lexicon import Lexicon
from hybrid.symbolic.translation.draft import SOURCE
from hybrid.symbolic.translation.entities import DEMONYM

NO_PAGE = "-"
_LEGAL_FORMS = (" inc", " corp", " co", " ltd", " plc")


def named_entities(graph: Graph) -> Iterator[tuple[Node, str]]:
    """Each node that has a name, with the name's words."""
    edges = [edge for edge in graph.edges if edge.label == "name"]
    nodes = {node.id: node for node in graph.nodes} if edges else {}
    for edge in edges:
        words = [str(value) for role, value in nodes[edge.target].properties if role.startswith("op")]
        yield nodes[edge.source], " ".join(words)


def link(name: str, kind: str, lexicon: Lexicon) -> str:
    """The page of a name of this type, from the offline table."""
    kind = "person" if not family(kind) and lexicon.noun_class(kind) == "person" else kind
    key = name.lower().removeprefix("the ").replace(" 's", "'s").replace(" - ", "-")
    place = lexicon.demonyms.get(key) if family(kind) == "place" else None
    spellings = [key, key.replace(".", ""), f"{key}.", f"the {key}", (place or "").lower()]
    spellings += [
        key.rstrip(".").removesuffix(form).rstrip(" ,") for form in _LEGAL_FORMS if family(kind) == "organization"
    ]
    spellings += [
        f"{key} {kind}",
        f"{kind} {key}",
        key.removesuffix(f" {kind}").removeprefix(f"{kind} of "),
        f"mount {key}" * (kind == "mountain"),
    ]
    for spelling in dict.fromkeys(filter(None, spellings)):
        rows = lexicon.ranked_names(spelling)
        exact = (row for row in rows if row[0] == kind)
        related = (row for row in rows if family(kind) and family(row[0]) == family(kind))
        untyped = (row for row in rows if _fits_loosely(key, kind, row[0]))
        if row := next(exact, None) or next(related, None) or next(untyped, None):
            return row[1]
    return NO_PAGE


def _page(lexicon: Lexicon, name: str, kind: str) -> str:
    return link(name, kind, lexicon)


def _fits_loosely(key: str, kind: str, listed: str) -> bool:
    """With no type on one side, a name must be distinctive: of several words, or that of a brand."""
    if listed == "thing":
        return (" " in key and kind != "person") or kind in ("company", "product", "publication")
    return " " in key and not family(kind) and listed != "person"


def wikify(graph: Graph, lexicon: Lexicon, mentions: Mapping[str, str] | None = None) -> Graph:
    """Link each name. `mentions`, from words of the sentence to titles, come before the offline table."""
    pages = {}
    for node, name in named_entities(graph):
        is_demonym = str(dict(node.extras).get(SOURCE)).startswith(DEMONYM)
        spotted = None if is_demonym else _spotted(name, mentions or {})
        pages[node.id] = spotted or lexicon.remembering(_page)(name, node.label or "")
    if not pages:
        return graph
    nodes = (
        node._replace(properties=(("wiki", pages[node.id]), *node.properties)) if node.id in pages else node
        for node in graph.nodes
    )
    return replace(graph, nodes=tuple(nodes))


def _spotted(name: str, mentions: Mapping[str, str]) -> str | None:
    """An exact match, or else the longest mention that the name starts with or that starts with the name."""
    words = name.lower().split()
    matches = [
        mention for mention in mentions if (own := mention.lower().split()) and own[: len(words)] == words[: len(own)]
    ]
    best = max(matches, key=lambda mention: (mention.lower().split() == words, len(mention)), default=None)
    return mentions[best] if best else None
