"""The edge labels that each framework allows."""

from __future__ import annotations

import re

from hybrid.inversion import is_inverted

DM_UNIQUE_ROLES = frozenset({"ARG1", "ARG2", "ARG3", "ARG4", "BV"})
"""Labels that at most one edge out of a node may have."""
EDS_UNIQUE_ROLES = DM_UNIQUE_ROLES | {"ARG", "L-INDEX", "R-INDEX", "L-HNDL", "R-HNDL"}
UCCA_CATEGORIES = frozenset("ACDEFGHLNPQRSTU")

_AMR_ROLES = frozenset(
    """accompanier age beneficiary cause concession condition consist-of degree destination direction domain duration
    example extent frequency instrument li location manner medium mod mode name ord part path polarity polite poss
    purpose quant range scale source subevent subset superset time topic unit value wiki compared-to conj-as-if
    calendar century day dayperiod decade era month quarter season timezone weekday year year2
    cost employed-by meaning role""".split()
)
_AMR_ROLE_FAMILIES = re.compile(r"ARG[0-9]|(?:op|snt)[1-9][0-9]*|prep-[a-z]+(?:-[a-z]+)*")


def is_amr_role(role: str) -> bool:
    """Whether the AMR guidelines allow a role, given without its colon, in either direction."""
    normal = role.removesuffix("-of") if is_inverted(role) else role
    return normal in _AMR_ROLES or bool(_AMR_ROLE_FAMILIES.fullmatch(normal))


def is_numbered(role: str) -> bool:
    """Whether a role, given without its colon, is one of a frame's own arguments."""
    return role.startswith("ARG") and not role.endswith("-of")
