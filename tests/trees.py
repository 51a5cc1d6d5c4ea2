"""Small UD trees, written on one line."""

from hybrid.syntax import Lexeme, Syntax

_UPOS = {
    **dict.fromkeys(["NN", "NNS"], "NOUN"),
    **dict.fromkeys(["PRP", "PRP$", "WP", "EX"], "PRON"),
    **dict.fromkeys(["RB", "WRB"], "ADV"),
    **dict.fromkeys(["JJ", "JJR"], "ADJ"),
    **dict.fromkeys(["IN", "RP"], "ADP"),
    "NNP": "PROPN",
    "DT": "DET",
    "CD": "NUM",
    "CC": "CCONJ",
    "TO": "PART",
    "UH": "INTJ",
    "MD": "AUX",
}


def tree(line):
    """Each word is `form/TAG/head/relation`, then perhaps `/lemma`. Heads count from 1. A leading ~ means no space."""
    text, words = "", []
    for item in line.split():
        form, tag, head, relation, *lemma = item.removeprefix("~").split("/")
        text += " " * bool(text and not item.startswith("~")) + form
        upos = "AUX" if relation in ("cop", "aux") else "VERB" if tag.startswith("VB") else _UPOS.get(tag, "PUNCT")
        lemma = lemma[0] if lemma else form.lower()
        words.append(Lexeme(form, len(text) - len(form), len(text), lemma, upos, tag, int(head) - 1, relation))
    return Syntax(text, tuple(words), id="1")


def edges(graph):
    """Each edge as `source label target`, by the text under the nodes, and each top as `top word`."""
    words = {node.id: " ".join(graph.input[start:end] for start, end in node.anchors) for node in graph.nodes}
    found = {f"{words[edge.source]} {edge.label} {words[edge.target]}" for edge in graph.edges}
    return found | {f"top {words[top]}" for top in graph.tops}
