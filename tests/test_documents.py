import io
from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hybrid import HybridError, documents, split_sentences
from hybrid.limits import MOST_TOKENS
from hybrid.tokens import tokenize

# A ¦ stands before each sentence but the first.
TEXTS = [
    "It rains. ¦Does it? ¦Yes!",
    "Dr. Lee met Mrs. J. R. Park in the U.S. Senate. ¦They left at 5 p.m. ¦She was tired.",
    "See Fig. 3, e.g. Table 2, and Smith et al. (2019). ¦It cost $3.50 on Oct.\n19. ¦Really.",
    "I said no. ¦No. 7 was next.",
    '"Why?" Ann asked. ¦"I left." ¦He nodded. ¦“Stop!” she cried. ¦(It was late.) ¦We slept.',
    "Well... maybe not... ¦Never mind.",
    "Yahoo! shares rose. ¦ok. ¦see you at example.com today",
    "The cat is tokenised . ¦`` So is this . '' ¦And this .",
    "It was built in 1900.[2] ¦It fell.",
    "The committee met on Tuesday and asked the chairman of\nThe Trust to invite President\nAdams, who came\nlate.",
    "Results\n¦The dog barked at the postman, who ran down the\nstreet.",
    "Related Work\n¦Parsers have been studied for a long time by many people.",
    "# A heading\n¦and its text\n\n¦Another\n¦=======\n¦more text",
    "Buy these:\n¦- red apples\n¦- pears that are\n  ripe\n¦1. Wash them.\n¦2. Eat them",
    "He works for Acme Inc.\n¦Sales rose by a third in the last quarter of the year.",
    "no stop here\n\n¦nor here\f¦nor here",
]


def spans(text):
    return [(sentence.offset, sentence.text) for sentence in split_sentences(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "  \n"])
@pytest.mark.parametrize("marked", TEXTS)
def test_boundaries(marked, line_end):
    marked = marked.replace("\n", line_end)
    assert [text for _, text in spans("\ufeff" + marked.replace("¦", ""))] == [
        part.strip() for part in marked.split("¦")
    ]


WORDS = st.sampled_from([*'The dog Mr . . ! ? " ) U.S. 1. - # é'.split(), " ", " ", "\n", "\r\n", "\n\n", "x" * 250])


@given(st.lists(WORDS, max_size=40).map("".join) | st.text(), st.integers(1, 20))
def test_nothing_is_lost_and_the_pieces_make_no_difference(text, size):
    found = spans(text)
    assert all(sentence and text[offset : offset + len(sentence)] == sentence for offset, sentence in found)
    kept = "".join(sentence for _, sentence in found)
    assert "".join(kept.replace("\ufeff", "").split()) == "".join(text.replace("\ufeff", "").split())
    assert spans(text[start : start + size] for start in range(0, len(text), size)) == found


def test_ids_and_places():
    sentences = split_sentences(io.StringIO("\nOne is\nhere. Two.\n\nThree."), "a.txt")
    assert [(each.id, str(each.place)) for each in sentences] == [
        ("1", "a.txt, line 2"),
        ("2", "a.txt, line 3"),
        ("3", "a.txt, line 5"),
    ]


@pytest.mark.parametrize("piece", ["A dog barks. ", "a dog\n", "12, 34; 56\n"])
def test_an_endless_text_streams_in_sentences_that_the_parser_takes(piece):
    assert all(len(tokenize(each.text)) <= MOST_TOKENS for each in islice(split_sentences(cycle([piece])), 5))


def test_a_long_wrapped_sentence_stays_whole():
    assert len(spans("the cat slept and\n" * 240)) == 1


def test_an_endless_sentence_is_given_up_past_the_limit(monkeypatch):
    monkeypatch.setattr(documents, "MOST_CHARACTERS", 100_000)
    assert 100_000 < len(next(split_sentences(cycle(["word " * 1000]))).text) < 200_000


@pytest.mark.parametrize("end", [". ", "\n", "\n\n"])
@pytest.mark.parametrize("piece", ["words", "word "])
def test_no_part_of_a_refused_sentence_comes_out_as_another(monkeypatch, piece, end):
    monkeypatch.setattr(documents, "MOST_CHARACTERS", 100_000)
    _, long, last = split_sentences(f"Hi.\n\n{piece * 100_000}end{end}The end.")
    assert len(long.text) > 100_000
    assert (last.text, last.id, last.place.line) == ("The end.", "3", 3 + end.count("\n"))
    assert last.offset == 500_008 + len(end)


@pytest.mark.parametrize("text", [None, b"Bytes.", [b"Bytes."]])
def test_only_text_is_split(text):
    with pytest.raises(HybridError, match="expected"):
        list(split_sentences(text))
