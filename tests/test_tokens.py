import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hybrid.resolve.edits import Edit
from hybrid.tokens import spell, tokenize


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("", ""),
        ("I can't and cannot.", "I ca n't and can not ."),
        ("Mr. O'Neil's 3.5% U.S. bond", "Mr. O'Neil 's 3.5 % U.S. bond"),
        ("“Well,” she said—twice...", '" Well , " she said — twice ...'),
        ("He is ill. So is she.", "He is ill . So is she ."),
        ("and/or 24/7 at AT&T", "and / or 24/7 at AT&T"),
        ("see https://example.org/a?b=1, or me@example.org.", "see https://example.org/a?b=1 , or me@example.org ."),
        ("do n't ``go''", 'do n\'t " go "'),
        ("cafe\u0301 ﬁn", "café fin"),
    ],
)
def test_forms(text, forms):
    assert [token.form for token in tokenize(text)] == forms.split()


def forms_of(text):
    return [token.form for token in tokenize(text)]


@given(st.lists(st.sampled_from([*"éÉñaA.@'\"&-/ 1", "www.", "n't", "'s", "90s", "me@", ".org"])).map("".join))
def test_quotes_and_accents_are_cut_alike_in_any_spelling(text):
    for quotes in ("’”", "‘“"):
        assert forms_of(text.translate(str.maketrans("'\"", quotes))) == forms_of(text)
    assert forms_of(unicodedata.normalize("NFD", text)) == forms_of(text)


@pytest.mark.parametrize(
    ("plain", "tokenised"),
    [
        ("Acme Inc.", "Acme Inc ."),
        ("(in the U.S.)", "-LRB- in the U.S . -RRB-"),
        ("Wendy's gonna", "Wendy 's gon na"),
        ("“etc.”", "`` etc . ''"),
    ],
)
def test_tokenised_text_gives_the_tokens_of_plain_text(plain, tokenised):
    assert forms_of(tokenised) == forms_of(plain)


def test_a_span_is_spelt_as_in_plain_text():
    assert spell(tokenize("Wendy 's ( UK ) arm"), 0, 5) == "Wendy's+(UK)+arm"
    assert spell(tokenize("Offer : US $ 5 , 10 % !"), 0, 8) == "Offer:+US$+5,+10%!"


@given(st.text())
def test_tokens_are_in_order_and_miss_no_letter(text):
    tokens = tokenize(text)
    assert all(token.form and token.start < token.end for token in tokens)
    assert all(first.end <= second.start for first, second in pairwise(tokens))
    covered = {at for token in tokens for at in range(token.start, token.end)}
    assert all(at in covered for at, character in enumerate(text) if character.isalnum())


@given(st.text("abAB-.+1", min_size=1), st.text("abAB-.+1 ", min_size=1))
def test_an_edit_gives_its_stem(form, stem):
    assert Edit.between(form, form, stem).apply(form, form) == stem


@pytest.mark.parametrize(
    ("seen", "stem", "new", "expected"),
    [
        ("retrained", "train", "Reopened", "open"),
        ("baking", "bake", "making", "make"),
        ("cities", "city", "dogs", None),
    ],
)
def test_an_edit_carries_over_to_new_words(seen, stem, new, expected):
    assert Edit.between(seen, seen, stem).apply(new, new) == expected
