"""The rows of the tables that choose roles."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from hybrid.lexicography.frames import Frames
from hybrid.lexicography.usage import Usage
from hybrid.lexicography.votes import TRUSTED_WEIGHT, Votes
from hybrid.lexicography.word_lists import WordLists
from hybrid.roles import is_amr_role, is_numbered

_STRUCTURAL_ROLE = re.compile(r"op\d|snt|name|domain")


def majority_roles(table: Mapping[str, Votes], weight: int, share: float) -> Iterator[tuple[str, str, str]]:
    """The key, the role and the source, wherever a role wins clearly."""
    for key, votes in table.items():
        if votes.is_clear(weight, share) and is_amr_role(votes.winner) and not _STRUCTURAL_ROLE.match(votes.winner):
            yield key, f":{votes.winner}", votes.source


def concept_roles(lists: WordLists, frames: Frames, usage: Usage) -> Iterator[tuple[str, str, str]]:
    """The corpora overrule VerbNet, and the AMR editor both."""
    rows = {f"{frame} {role}": (f":{votes.winner}", "VerbNet") for (frame, role), votes in frames.thematic.items()}
    for key, role, source in majority_roles(usage.roles, 1, 0.4):
        if is_numbered(role[1:]):
            fits = role.removeprefix(":ARG") in frames.arguments.get(key.partition(" ")[0], ())
        else:
            fits = usage.roles[key].is_clear(TRUSTED_WEIGHT) and not role.endswith("-of")
        if fits:
            rows[key] = role, source
    rows |= {key: (role, "AMR editor") for key, role in lists.prepositions.items() if is_amr_role(role[1:])}
    return ((key, *row) for key, row in rows.items())
