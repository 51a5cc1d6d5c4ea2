"""Cut running text into sentences, as it streams in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from hybrid.boundaries import CONTEXT, GAP, ends_sentence, is_paragraph_break
from hybrid.errors import Place, UsageError
from hybrid.limits import MOST_CHARACTERS, MOST_TOKENS
from hybrid.sentence import Sentence
from hybrid.tokens import tokenize

PIECE = 1 << 16
"""A good number of characters to pass at a time."""

_VISIBLE = re.compile(r"[^\s\ufeff]")


def split_sentences(text: str | Iterable[str], name: str | None = None) -> Iterator[Sentence]:
    """The sentences of a text, or of its lines or other pieces, numbered from 1. `name` goes into their places.

    >>> [(each.offset, each.text) for each in split_sentences("Dr. Lee left\\nat 5 p.m. She was tired.")]
    [(0, 'Dr. Lee left\\nat 5 p.m.'), (23, 'She was tired.')]
    """
    if isinstance(text, bytes) or not isinstance(text, Iterable):
        raise UsageError(f"expected a text or its lines, not {type(text).__name__}")
    return _Splitter(name).split([text] if isinstance(text, str) else text)


class _Splitter:
    """Holds the unfinished sentence and a little text on each side. How the pieces were cut makes no difference."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._text = ""
        self._dropped = 0  # characters before `_text`
        self._start = 0  # in `_text`: of the unfinished sentence, or of the space before it
        self._searched = 0  # in `_text`: each gap before this is decided
        self._line = 1  # at `_start`
        self._count = 0
        self._measured = self._tokens = 0  # how much of a long sentence has been counted, and its tokens
        self._is_refused = False  # whether the unfinished sentence is past the limit, and its start has gone out

    def split(self, pieces: Iterable[str]) -> Iterator[Sentence]:
        for piece in pieces:
            if not isinstance(piece, str):
                raise UsageError(f"expected text, not {type(piece).__name__}")
            for start in range(0, len(piece), PIECE):
                self._add(piece[start : start + PIECE])
                yield from self._finished(is_last=False)
        yield from self._finished(is_last=True)

    def _add(self, piece: str) -> None:
        spent = max(self._start - CONTEXT, 0)
        self._text = self._text[spent:] + piece
        self._dropped += spent
        self._start -= spent
        self._searched -= spent

    def _finished(self, *, is_last: bool) -> Iterator[Sentence]:
        text = self._text
        if not self._is_refused:
            self._skip_space()
        while gap := GAP.search(text, self._searched):
            start, end = gap.span("space")
            self._searched = gap.start()
            if not is_paragraph_break(gap["space"]):
                line_end = text.find("\n", end, end + CONTEXT)
                if line_end < 0 and len(text) < end + CONTEXT and not is_last:
                    break
                after = text[end : end + CONTEXT if line_end < 0 else line_end].rstrip()
                if not (ends_sentence(text, self._start, gap, after) or self._would_overflow(gap, after)):
                    self._searched = end
                    continue
            yield from self._take(start)
            self._skip_space()
        else:
            self._searched = max(self._searched, len(text.rstrip()) - CONTEXT)
        # A sentence past the limit will be refused, so there is no use in holding more of it.
        if not self._is_refused and self._searched - self._start > MOST_CHARACTERS:
            yield from self._take(self._searched)
            self._is_refused = True
        elif self._start < len(text) and (is_last or len(text) - self._start > MOST_CHARACTERS + PIECE):
            yield from self._take(len(text.rstrip()))
        elif self._is_refused:
            self._move_to(max(self._start, self._searched - CONTEXT))

    def _would_overflow(self, gap: re.Match[str], next_line: str) -> bool:
        """Lines without punctuation, such as a table's, are not joined into more than the parser takes."""
        if "\n" not in gap["space"]:
            return False
        length = gap.end() - self._start
        if self._is_refused or length + len(next_line) <= MOST_TOKENS:
            return self._is_refused
        self._tokens += len(tokenize(self._text[self._start + self._measured : gap.end()], most=MOST_TOKENS))
        self._measured = length
        return self._tokens + len(tokenize(next_line)) > MOST_TOKENS

    def _take(self, end: int) -> Iterator[Sentence]:
        if not self._is_refused:
            self._count += 1
            text, place = self._text[self._start : end], Place(self._name, self._line)
            yield Sentence(text, str(self._count), place, offset=self._dropped + self._start)
        self._move_to(end)
        self._measured, self._tokens, self._is_refused = 0, 0, False

    def _move_to(self, start: int) -> None:
        self._line += self._text.count("\n", self._start, start)
        self._start, self._searched = start, max(start, self._searched)

    def _skip_space(self) -> None:
        visible = _VISIBLE.search(self._text, self._start)
        self._move_to(visible.start() if visible else len(self._text))
