"""Discourse Representation Structures, and a reader for each of their notations."""

from hybrid.drs.reading import NOTATIONS, read_drs
from hybrid.drs.structure import (
    Box,
    Cardinality,
    Constant,
    Date,
    Drs,
    Name,
    Operator,
    Predicate,
    Referent,
    Relation,
    Token,
)

__all__ = [
    "NOTATIONS",
    "Box",
    "Cardinality",
    "Constant",
    "Date",
    "Drs",
    "Name",
    "Operator",
    "Predicate",
    "Referent",
    "Relation",
    "Token",
    "read_drs",
]
