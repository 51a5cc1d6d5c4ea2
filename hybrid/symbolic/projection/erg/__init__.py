"""Projection into EDS and DM, which come from the English Resource Grammar."""

from __future__ import annotations

from functools import partial

from hybrid.frameworks import dm, eds
from hybrid.roles import DM_UNIQUE_ROLES, EDS_UNIQUE_ROLES
from hybrid.symbolic.projection.erg.assembly import assemble
from hybrid.symbolic.projection.erg.fragments import NODE, SHAPE, SPAN, STEM_EDIT, WORD
from hybrid.symbolic.projection.erg.links import LINK, TOP
from hybrid.symbolic.projection.erg.work import ErgWork, read_gold
from hybrid.symbolic.projection.questions import Projection

DM = Projection(
    ErgWork,
    partial(read_gold, dm.analyse),
    (NODE, WORD, SPAN, STEM_EDIT, LINK, TOP),
    partial(assemble, "dm", DM_UNIQUE_ROLES),
)
EDS = Projection(
    ErgWork,
    partial(read_gold, eds.analyse),
    (NODE, WORD, SHAPE, SPAN, STEM_EDIT, LINK, TOP),
    partial(assemble, "eds", EDS_UNIQUE_ROLES),
)
