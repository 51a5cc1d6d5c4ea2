import pytest

from hybrid.preprocessing import for_amr
from hybrid.tokens import tokenize


def kept(text):
    return " ".join(text[token.start : token.end] for token in for_amr(tokenize(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("30 yards (27 meters) away", "30 yards away"),
        ("five miles [about 8km] away", "five miles away"),
        ("a 6-foot (1.8-metre) wall", "a 6 - foot wall"),
        ("a 6 @-@ foot -LRB- 1.8 m -RRB- wall", "a 6 @-@ foot wall"),
        ("20 million euros ($26 million) more", "20 million euros more"),
        ("10 square miles (2,590 hectares)", "10 square miles"),
        ("60 miles per hour (97 kph)", "60 miles per hour"),
        ("30 degrees Celsius (86 F)", "30 degrees Celsius"),
        ("He said “no” and ``yes'' and \"so\"", "He said no and yes and so"),
    ],
)
def test_what_is_left_out(text, expected):
    assert kept(text) == expected


@pytest.mark.parametrize(
    "text",
    ["5 miles ( 2 hours )", "the road ( 8 km )", "5 miles ( 8 km uphill )", "5 miles ( km )", "5 miles ( 8 km", "( )"],
)
def test_other_brackets_stay(text):
    assert kept(text) == text
