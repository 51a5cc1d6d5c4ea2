"""The oracle: the actions that build an analysis along a tree."""

from __future__ import annotations

from hybrid.resolve.fragments import ROOT, Analysis, Link
from hybrid.resolve.machine import IGNORE, Action
from hybrid.resolve.tree import Heads


def oracle(analysis: Analysis, heads: Heads) -> list[Action]:
    """Shift each word, and resolve it as soon as all its children are resolved. The tree must be projective."""
    children = [0] * (len(analysis.fragments) + 1)  # the spare cell is ROOT's, at index -1
    for head in heads.values():
        children[head] += 1
    waiting = children.copy()

    actions: list[Action] = []
    links_of: dict[int, list[Link]] = {}
    resolved_at = {ROOT: -1}
    for token, fragment in enumerate(analysis.fragments):
        if fragment is None:
            actions.append(IGNORE)
            continue
        width = 1
        while fragment.spans[0][0] <= token - width and actions[-1] is IGNORE:
            actions.pop()
            width += 1
        actions.append(Action("SHIFT", width, fragment))
        head = token
        while head != ROOT and head <= token and not waiting[head]:
            resolved_at[head] = len(actions)
            actions.append(Action("RESOLVE", children[head] + 1, None, links_of.setdefault(head, [])))
            head = heads[head]
            waiting[head] -= 1

    # For a link in the tree the later end is the head; for a minor link it is the first chance.
    for link in analysis.links:
        source, target, _ = link
        links_of[source if resolved_at[source] > resolved_at[target] else target].append(link)
    return actions
