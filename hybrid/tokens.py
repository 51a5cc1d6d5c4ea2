"""Cut raw text into the finest tokens that any framework needs, keeping character offsets."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple


class Token(NamedTuple):
    """`form` is `text[start:end]` with its quotes, accents and ligatures normalised."""

    form: str
    start: int
    end: int


_ABBREVIATIONS = (
    "mr mrs ms messrs dr prof st mt ft jr sr gen gov sen sens rep reps rev lt col sgt capt adm maj cmdr "
    "inc corp co cos ltd bros dept univ assn ave blvd rd vs etc approx cf viz "
    "jan feb apr aug sep sept oct nov dec "
    "ala ariz calif colo conn fla ga kan ky md mich minn mont neb nev okla tenn va vt wis wyo"
).split()
# With a small initial these are ordinary words, which may end a sentence.
_CAPITALISED_ABBREVIATIONS = "Mass Ill Ind La Mo Pa Miss Ore Ark Del Wash Tex Mar Jun Jul".split()

# How tokenised corpora write some marks.
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"@-@": "-", "@/@": "/", "@:@": ":", "``": '"', "''": '"'}
_NEEDS_NORMALISING = re.compile(r"[`@]|''|B-")

# Invisible characters inside a word (soft hyphen, joiners) and combining marks belong to the word.
_MARKS = "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a"
_LETTER = rf"(?:[^\W_]|[{_MARKS}\u00ad\u200c\u200d])"
_CLITIC = rf"(?i:n't|'(?:s|re|ve|ll|d|m))(?!{_LETTER})"
_BLANK = r"\s\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff"
# Tokenisers take the period off an abbreviation that ends a sentence.
_PARTED_PERIOD = r"[ ]\.(?!\S|[ ]\.)"
_TOKEN = re.compile(
    rf"""
      (?!(?i:cannot|gon[ ]na|wan[ ]na|got[ ]ta))[A-Za-z]++(?=[ ](?!\.)|,|$)  # most words, tried first for speed
    | (?i:gon[ ]na|wan[ ]na|got[ ]ta)(?!{_LETTER})
    | (?:https?://|www\.)[^{_BLANK}<>"]*[\w/]                 # addresses
    | [A-Za-z0-9][\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
    | (?:[A-Za-z]\.)++[A-Za-z]{_PARTED_PERIOD}
    | (?:[A-Za-z]\.){{2,}}+(?!{_LETTER})                        # U.S.
    | (?:Ph\.D|(?i:{"|".join(_ABBREVIATIONS)})|{"|".join(_CAPITALISED_ABBREVIATIONS)})
      (?:\.(?!\.\.)|{_PARTED_PERIOD})
    | (?i:nos?)\.(?=[ ]?\d)
    | [A-Z]\.(?=\s+\w)                                          # an initial
    | (?i:can(?=not\b))
    | {_CLITIC}
    | (?<![\w.])\.\d+
    | '\d\ds?\b
    | \d+(?:[,.:/]\d+)+(?:s\b)?
    | [^\W_](?:(?!{_CLITIC})(?:{_LETTER}|['&](?=[^\W\d_])|\.(?=[a-z0-9])))*
    | {"|".join(_ESCAPES)}
    | \.{{2,}} | -{{2,}}
    | [^{_BLANK}][{_MARKS}\ufe0f]*
    """,
    re.VERBOSE,
)
_QUOTES = {"“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "‘": "'", "’": "'"}
_PLAIN_MARKS = str.maketrans(_QUOTES | {"`": "'", "‐": "-", "\u00ad": None})
_OTHER_SPELLING = re.compile(f"[{''.join(_QUOTES)}]|[A-Za-z][\u0300-\u036f]+")
_CLINGS_TO_LEFT = re.compile(rf"{_CLITIC}|[)\],:;!?%]")


def tokenize(text: str, *, most: int | None = None) -> list[Token]:
    """Split at spaces, punctuation, hyphens and clitics, stopping after `most` tokens.

    >>> [token.form for token in tokenize("Dr. Lee’s four-color ad won't cost $1,500.")]
    ['Dr.', 'Lee', "'s", 'four', '-', 'color', 'ad', 'wo', "n't", 'cost', '$', '1,500', '.']
    """
    if text.isascii() and not _NEEDS_NORMALISING.search(text):
        return [Token(match[0].replace(" ", ""), *match.span()) for match in islice(_TOKEN.finditer(text), most)]
    # Straight quotes and composed letters stand in, at the same offsets, so that each spelling is cut alike.
    plain = _OTHER_SPELLING.sub(lambda match: _QUOTES.get(match[0], "é" * len(match[0])), text)
    spans = (match.span() for match in islice(_TOKEN.finditer(plain), most))
    return [Token(normalise(text[start:end]), start, end) for start, end in spans]


def normalise(form: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", form).translate(_PLAIN_MARKS).split()) or form
    return _ESCAPES.get(plain, plain)


def is_attached(left: Token, right: Token) -> bool:
    """Whether plain text has no gap between two tokens, as in *Lee's*, *(UK)* or *US$*."""
    if left.end == right.start or left.form in ("(", "[") or _CLINGS_TO_LEFT.fullmatch(right.form):
        return True
    return right.form == "$" and left.form.isupper()


def spell(tokens: Sequence[Token], first: int, last: int) -> str:
    """The forms from `first` to `last`, with `+` where the text has a gap."""
    text = tokens[first].form
    for index in range(first + 1, last + 1):
        text += tokens[index].form if is_attached(tokens[index - 1], tokens[index]) else f"+{tokens[index].form}"
    return text
