"""Graph formats, a module each. All have `encode` for one graph; those that are read have `decode`, and `scan` for
a stream of lines."""

from hybrid.formats import conllu, dot, eds, mrp, penman, sdp, triples, ucca
from hybrid.formats.reading import READABLE, load, scan
from hybrid.formats.writing import FORMATS, Writer, dump, dump_passages, is_folder

__all__ = [
    "FORMATS",
    "READABLE",
    "Writer",
    "conllu",
    "dot",
    "dump",
    "dump_passages",
    "eds",
    "is_folder",
    "load",
    "mrp",
    "penman",
    "scan",
    "sdp",
    "triples",
    "ucca",
]
