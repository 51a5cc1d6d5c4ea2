"""CoNLL-U, the format of Universal Dependencies, with a DM or PSD graph in DEPS.

A node sits on the head word of its anchor. MISC holds its frame, and whatever of its label, tag and anchors is not that
word's own. A node that finds its word taken is an empty node.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from typing import Any

from hybrid.errors import GraphError, HybridError, Place
from hybrid.formats import bilexical
from hybrid.formats.comments import from_comments, take_text, to_comments
from hybrid.formats.escapes import escaper, one_line, unescape
from hybrid.formats.items import Row, Scan, attempt, blocks, only_graph, rows_of
from hybrid.formats.words import BLANK, loose_word, normal_form, syntax_of, text_of, words_around
from hybrid.graph import Anchor, Edge, Graph, Node
from hybrid.syntax import NO_HEAD, Lexeme, Syntax

_COLUMNS = 10
_SDP_ID = re.compile(r"#\w[^\s=]*")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_ANCHORS = re.compile(r"([0-9]{1,18}):([0-9]{1,18})")
_TOP = ("0", "root")
# The `conllu` package splits no DEPS in which a label starts with an underscore, so DM's _and_c is written and_c.
_CONJUNCTION = re.compile(r"[a-z][a-z+/-]*_c(?:_[a-z]+)?")
_escape_cell = escaper(r"^\s|\s$|\s(?=\s)")
_escape_note = escaper(r"[\s|]|^_$")
_escape_label = escaper(rf"[\s|]|^[0-9_:-]|:(?![a-zA-Z])|^(?={_CONJUNCTION.pattern}$).")

_Seat = tuple[int, int]
"""The number of a word, and of an empty node after it or else 0."""
_Token = tuple[Row, list[str]]
"""Its row, and the forms of its words."""


def decode(text: str, framework: str | None = None) -> Graph:
    """Read one sentence."""
    return only_graph(partial(scan, framework=framework), text)


def encode(graph: Graph) -> str:
    """Write one sentence, with the blank line that ends it. Without `graph.syntax`, the tree's columns are blank."""
    bilexical.check_edges(graph)
    text, syntax = _flatten(text_of(graph)), syntax_of(graph)
    words = syntax.words if syntax else _node_words(graph)
    seats = _seats(graph, words)
    nodes = {seats[node.id]: node for node in graph.nodes}
    heads = defaultdict(list, {top: [((0, 0), _TOP[1])] for top in graph.tops})
    for edge in graph.edges:
        heads[edge.target].append((seats[edge.source], _written_label(edge.label or "")))

    rows = _word_rows(words, text)
    for seat, node in nodes.items():
        if seat[1]:
            rows[*seat, 0] = [_written_id(seat), *[BLANK] * (_COLUMNS - 1)]
        cells = rows[*seat, 0]
        if own_heads := heads.get(node.id):
            cells[8] = "|".join([f"{_written_id(head)}:{label}" for head, label in sorted(own_heads)])
        notes = _notes(node, None if seat[1] else words[seat[0] - 1], is_shown=bool(own_heads))
        cells[9] = "|".join(notes if cells[9] == BLANK else [*notes, cells[9]]) or BLANK
    own = {"sent_id": graph.id, "text": graph.input, "framework": graph.framework}
    comments = (f"# {key} = {value}".rstrip() for key, value in to_comments(graph, own, _flatten).items())
    return "\n".join([*comments, *["\t".join(rows[key]) for key in sorted(rows)]]) + "\n"


def scan(lines: Iterable[str], file: str | None = None, framework: str | None = None) -> Scan:
    """Each sentence's graph in DEPS with its place, or the error in its stead."""
    results = (
        attempt(place, _graph, block, fields)
        for place, block, fields in _sentences(lines, file)
        if any(line[0] != "#" for line in block) or fields.get("framework") in bilexical.FRAMEWORKS
    )
    return bilexical.tell_frameworks(results, framework)


def scan_syntax(lines: Iterable[str], name: str) -> Iterator[tuple[Place, Syntax | HybridError]]:
    """Each sentence's words and basic tree, or the error in their stead."""
    for place, block, fields in _sentences(lines, name):
        if any(line[0] != "#" for line in block):
            yield attempt(place, _tree, block, take_text(fields, "text"), place.item)


def _flatten(text: str) -> str:
    return one_line(text).replace("\t", " ")


def _node_words(graph: Graph) -> list[Lexeme]:
    """A word for each node that has one to itself, and for each token between them."""
    text, reached = text_of(graph), 0
    nodes: dict[Anchor, Node] = {}
    for node in sorted(graph.nodes, key=attrgetter("anchors")):
        start, end = node.anchors[0] if node.anchors else (0, 0)
        if reached <= start < end <= len(text) and not (text[start].isspace() or text[end - 1].isspace()):
            nodes[start, end], reached = node, end
    words = words_around(graph, nodes)
    for index, word in enumerate(words):
        if own := nodes.get((word.start, word.end)):
            words[index] = loose_word(
                text, word.start, word.end, own.label or BLANK, bilexical.tag_and_frame(own)[0] or BLANK
            )
    return words


def _seats(graph: Graph, words: Sequence[Lexeme]) -> dict[int, _Seat]:
    starts, ends = [word.start for word in words], [word.end for word in words]
    taken: dict[int, int] = {0: 0}  # the number of the last empty node after each word that has a node
    seats = {}

    def rank(covered: range, index: int) -> tuple[bool, bool, bool, int]:
        """Best is a free word, then the head of those covered, then one that is no mark, then the last."""
        return index + 1 in taken, words[index].head in covered, words[index].upos == "PUNCT", -index

    for node in sorted(graph.nodes, key=attrgetter("anchors")):
        start, end = (min(node.anchors)[0], max(node.anchors)[1]) if node.anchors else (0, 0)
        covered = range(bisect_right(ends, start), bisect_left(starts, end))
        number = 1 + (covered[0] if len(covered) == 1 else min(covered, key=partial(rank, covered), default=-1))
        taken[number] = taken.get(number, -1) + 1
        seats[node.id] = (number, taken[number])
    return seats


def _word_rows(words: Sequence[Lexeme], text: str) -> dict[tuple[int, int, int], list[str]]:
    """Keyed so that they sort with the empty nodes. Words with one place in the text make a multi-word token."""
    rows = {}
    number = 0
    for (start, end), group in groupby(words, attrgetter("start", "end")):
        members = list(group)
        last = number + len(members)
        form, note = text[start:end], "SpaceAfter=No" if last < len(words) and words[last].start == end else BLANK
        if len(members) > 1:
            rows[number + 1, 0, -1] = [f"{number + 1}-{last}", form, *[BLANK] * 7, note]
        for word in members:
            number += 1
            own, misc = (word.form, BLANK) if len(members) > 1 else (form, note)
            rows[number, 0, 0] = [str(number), own, *_analysis_cells(*word[3:]), BLANK, misc]
    return rows


def _analysis_cells(lemma: str, upos: str, xpos: str, head: int, relation: str) -> tuple[str, ...]:
    """From LEMMA to DEPREL."""
    relation = _escape_cell(relation or BLANK)
    number = BLANK if head == NO_HEAD and relation == BLANK else str(head + 1)
    return (
        _escape_cell(lemma or BLANK),
        _escape_cell(upos or BLANK),
        _escape_cell(xpos or BLANK),
        BLANK,
        number,
        relation,
    )


def _notes(node: Node, word: Lexeme | None, *, is_shown: bool) -> list[str]:
    """A node that no DEPS cell of its own shows always has its label noted."""
    tag, frame = bilexical.tag_and_frame(node)
    notes = []
    if word is None or node.anchors != ((word.start, word.end),):
        notes.append("Anchors=" + (",".join(f"{start}:{end}" for start, end in node.anchors) or BLANK))
    if frame:
        notes.append(f"Frame={_escape_note(frame)}")
    if word is None or not is_shown or node.label != word.lemma or word.lemma == BLANK:
        notes.append(f"Label={_escape_note(node.label or '')}")
    if tag == BLANK or (tag or BLANK) != (word.xpos if word else BLANK):
        notes.append(f"Pos={_escape_note(tag) if tag else BLANK}")
    return notes


def _written_id(seat: _Seat) -> str:
    return f"{seat[0]}.{seat[1]}" if seat[1] else str(seat[0])


@lru_cache(maxsize=1024)
def _written_label(label: str) -> str:
    return label[1:] if label[0] == "_" and _CONJUNCTION.fullmatch(label, 1) else _escape_label(label)


def _sentences(lines: Iterable[str], file: str | None) -> Iterator[tuple[Place, list[str], dict[str, Any]]]:
    for number, block in blocks(lines):
        pairs = (line[1:].partition("=") for line in block if line[0] == "#")
        fields = from_comments({key.strip(): value.strip() for key, sign, value in pairs if sign}, _flatten)
        # Files made from SDP keep its #20001001.
        id = take_text(fields, "sent_id") or next((line[1:] for line in block if _SDP_ID.fullmatch(line)), None)
        yield Place(file, number, item=id), block, fields | {"sent_id": id}


def _graph(block: list[str], fields: dict[str, Any]) -> Graph:
    id, text, framework = (take_text(fields, key) for key in ("sent_id", "text", "framework"))
    if framework not in (None, *bilexical.FRAMEWORKS):
        raise GraphError(f"expected DM or PSD in DEPS, not {framework!r}")
    tokens, words, empty_nodes = _sorted_rows(block)
    syntax = _syntax(tokens, words, text, id, needs_tree=False)
    rows = words + empty_nodes  # so that a word's node has the word's index as its id
    ids = {row.cells[0]: number for number, row in enumerate(rows)}
    edges, tops = [], []
    for target, row in enumerate(rows):
        for head, label in _read_heads(row.cells[8]):
            if head == _TOP[0]:
                tops.append(target)
            elif head in ids and label:
                edges.append(Edge(ids[head], target, label))
            else:
                raise row.error(
                    f"expected DEPS such as 2:ARG1|0:root, with heads in the sentence; found {row.cells[8][:40]!r}"
                )
    linked = {*tops, *[edge.source for edge in edges], *[edge.target for edge in edges]}
    nodes = tuple(
        _node(number, row, syntax.words[number] if number < len(words) else None)
        for number, row in enumerate(rows)
        if number in linked or "|Label=" in f"|{row.cells[9]}"
    )
    return Graph(
        framework or bilexical.UNTOLD,
        nodes,
        tuple(edges),
        tuple(dict.fromkeys(tops)),
        id,
        syntax.text,
        extras=fields,
        syntax=syntax,
        textless=text is None,
    )


@lru_cache(maxsize=4096)
def _read_heads(cell: str) -> list[tuple[str, str]]:
    """The head and the label of each edge in a DEPS cell."""
    pairs = (each.partition(":") for each in cell.split("|") if each != BLANK)
    return [(head, f"_{label}" if _CONJUNCTION.fullmatch(label) else unescape(label)) for head, _, label in pairs]


@lru_cache(maxsize=4096)
def _read_notes(cell: str) -> Mapping[str, str]:
    return {key: value for key, _, value in (note.partition("=") for note in cell.split("|")) if value}


def _node(id: int, row: Row, word: Lexeme | None) -> Node:
    """An empty node has no `word`."""
    _, form, lemma, _, xpos, _, _, _, _, misc = row.cells
    notes = _read_notes(misc)
    anchors: tuple[Anchor, ...] = ((word.start, word.end),) if word else ()
    if "Anchors" in notes:
        anchors = tuple((int(start), int(end)) for start, end in _ANCHORS.findall(notes["Anchors"]))
    label = unescape(notes.get("Label", lemma)) if "Label" in notes or lemma != BLANK else form
    return Node(id, label, bilexical.properties_of(notes.get("Pos", xpos), notes.get("Frame", BLANK)), anchors)


def _sorted_rows(block: list[str]) -> tuple[list[_Token], list[Row], list[Row]]:
    """The tokens, the words that they hold, and the empty nodes."""
    tokens: list[_Token] = []
    words: list[Row] = []
    empty_nodes = []
    covered = 0
    for row in rows_of(block):
        if len(row.cells) != _COLUMNS:
            raise row.error(f"expected {_COLUMNS} columns between tabs, found {len(row.cells)}")
        id, form = row.cells[:2]
        if id == str(len(words) + 1):
            words.append(row)
            if len(words) <= covered:
                tokens[-1][1].append(form)
            else:
                tokens.append((row, [form]))
        elif "." in id:
            empty_nodes.append(row)
            continue
        elif extent := _RANGE.fullmatch(id):
            tokens.append((row, []))
            covered = int(extent[2])
        else:
            raise row.error(f"expected word {len(words) + 1}, found {id[:30]!r}")
        if not form.strip():
            raise row.error(f"word {id} has no form")
    return tokens, words, empty_nodes


def _tree(block: list[str], text: str | None, id: str | None) -> Syntax:
    tokens, words, _ = _sorted_rows(block)
    syntax = _syntax(tokens, words, text, id, needs_tree=True)
    if len(list(syntax.top_down())) < len(words):
        raise GraphError("the heads form a cycle")
    return syntax


def _syntax(tokens: list[_Token], rows: list[Row], text: str | None, id: str | None, *, needs_tree: bool) -> Syntax:
    heads = {str(number): number - 1 for number in range(len(rows) + 1)} | ({} if needs_tree else {BLANK: NO_HEAD})
    if text is None:
        spelt = (row.cells[1] + " " * ("SpaceAfter=No" not in row.cells[9]) for row, _ in tokens)
        text = "".join(spelt).removesuffix(" ")
    words = []
    for row, (start, end) in zip(rows, _locate(tokens, text), strict=True):
        _, form, lemma, upos, xpos, _, head, relation, _, _ = row.cells
        if head not in heads:
            raise row.error(f"the head {head[:30]!r} is not a word of the sentence")
        lemma = form if lemma == BLANK and needs_tree else unescape(lemma)
        words.append(Lexeme(normal_form(form), start, end, lemma, upos, unescape(xpos), heads[head], relation))
    return Syntax(text, tuple(words), id=id)


def _locate(tokens: Iterable[_Token], text: str) -> list[Anchor]:
    """Each word's place in the text. Words that do not spell their token, as in *del*, all get the token's."""
    flat, end = _flatten(text), 0
    anchors: list[Anchor] = []
    for row, words in tokens:
        form = row.cells[1]
        if (start := flat.find(form if form.isprintable() else _flatten(form), end)) < 0:
            raise row.error(f"the token {form[:30]!r} is not in the sentence's text")
        end = start + len(form)
        if len(words) > 1 and "".join(words) == form:
            anchors += pairwise(accumulate(map(len, words), initial=start))
        else:
            anchors += [(start, end)] * len(words)
    return anchors
