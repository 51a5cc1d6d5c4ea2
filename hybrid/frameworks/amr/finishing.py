"""From what the machine builds to a valid AMR, whatever was predicted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from hybrid.frameworks.amr import repairs
from hybrid.frameworks.amr.concepts import choose_concepts
from hybrid.frameworks.amr.draft import Draft, Triple
from hybrid.frameworks.amr.names import name_words
from hybrid.frameworks.amr.notation import LIST_ROLES, NAME, NUMBER
from hybrid.frameworks.amr.numerals import guess_constant, read_date
from hybrid.graph import Edge, Extras, Graph, Node
from hybrid.inversion import normal_role, orient
from hybrid.tokens import Token


def finish(graph: Graph, tokens: Sequence[Token], known: Container[str] = ()) -> Graph:
    """Undo the parser's notation. Nodes keep their anchors, and a pronoun's node has those of all its mentions."""
    if not graph.nodes or not tokens:
        return replace(graph, nodes=(Node(0, "amr-empty"),), edges=(), tops=(0,))
    draft = Draft(graph, tokens)
    repairs.merge_mentions(draft)
    repairs.merge_conjunctions(draft)
    repairs.settle_leaves(draft)
    choose_concepts(draft, known)
    repairs.connect(draft)
    kept = sorted([*draft.concepts, *(leaf for leaf in draft.leaves if draft.labels[leaf] == NAME)])
    ids = {node: id for id, node in enumerate(kept)}
    nodes, edges = _write(draft, ids)
    tops = (ids[draft.top],)
    return replace(graph, nodes=tuple(nodes), edges=tuple(orient(edges, tops, amr=True)[1]), tops=tops)


def _write(draft: Draft, ids: dict[int, int]) -> tuple[list[Node], list[Edge]]:
    """Nodes without an id are constants, and become properties."""
    labels, spans, tokens = draft.labels, draft.spans, draft.tokens
    properties: dict[int, list[tuple[str, str]]] = defaultdict(list)
    extras: dict[int, Extras] = {}
    edges = []
    for source, role, target in _numbered(draft):
        if target not in ids:
            properties[source] += (
                pair for pair in _values(draft, source, role, target) if pair not in properties[source]
            )
            continue
        edges.append(Edge(ids[source], ids[target], role, (), normal_role(role)))
        if labels[target] == NAME:
            words, is_demonym = name_words(tokens, spans[target], labels[source])
            properties[target] = [(f"op{number}", word) for number, word in enumerate(words, 1)]
            if is_demonym:
                extras[source] = _from_demonym()
    nodes = []
    for node, id in ids.items():
        label = "name" if labels[node] == NAME else labels[node]
        nodes.append(Node(id, label, tuple(properties.get(node, ())), draft.anchors[node], extras.get(node, ())))
    return nodes, edges


def _numbered(draft: Draft) -> list[Triple]:
    """Operands count up in the order of their words."""
    triples = []
    lists = defaultdict(list)
    for source, role, target in draft.triples:
        if role in LIST_ROLES:
            lists[source, role].append(target)
        else:
            triples.append((source, role, target))
    for (source, role), members in lists.items():
        members.sort(key=draft.spans.__getitem__)
        # After a leading "And", the first conjunct is in the sentence before.
        is_second = len(members) == 1 and draft.labels[source] in ("and", "or") and role == "op"
        triples += [(source, f"{role}{number}", member) for number, member in enumerate(members, 1 + is_second)]
    return triples


def _values(draft: Draft, owner: int, role: str, leaf: int) -> Iterable[tuple[str, str]]:
    if draft.labels[leaf] != NUMBER:
        return [(role, draft.labels[leaf][1:-1] or '"')]
    first, last = draft.spans[leaf]
    words = [token.form for token in draft.tokens[first : last + 1]]
    is_date = draft.labels[owner] == "date-entity"
    if is_date and (date := read_date(words[-1])):
        return date.items()
    return [(role, guess_constant(words, role if is_date or role != "time" else ""))]


def _from_demonym() -> Extras:
    """What tells wikification that the name's words are not in the sentence."""
    from hybrid.symbolic.translation.draft import SOURCE  # the translator is slow to import
    from hybrid.symbolic.translation.entities import DEMONYM

    return ((SOURCE, DEMONYM),)
