import pytest

from hybrid.frameworks.amr.numerals import guess_constant, read_constant, read_date


@pytest.mark.parametrize(
    ("text", "role", "value"),
    [
        ("1,500", "quant", "1500"),
        ("2.5 million", "quant", "2500000"),
        ("3bn", "quant", "3000000000"),
        ("0 million", "quant", "0"),
        (".50", "quant", "0.5"),
        ("forty - two", "quant", "42"),
        ("two hundred and six thousand three hundred", "quant", "206300"),
        ("dozen", "quant", "12"),
        ("thousands", "op1", "1000"),
        ("minus 4", "quant", "-4"),
        ("3/4", "quant", "3/4"),
        ("2 1/2", "quant", "2.5"),
        ("twice", "frequency", "2"),
        ("twenty - third", "value", "23"),
        ("thirtieth", "value", "30"),
        ("21st", "day", "21"),
        ("sept.", "month", "9"),
        ("1980s", "decade", "1980"),
        ("sixties", "decade", "1960"),
        ("4:05 p.m.", "time", "16:05"),
        ("12 am", "time", "0:00"),
        ("six o'clock", "time", "6:00"),
        ("noon", "time", "12:00"),
    ],
)
def test_a_constant_is_read_from_its_words(text, role, value):
    assert read_constant(text.split(), role) == value


@pytest.mark.parametrize("text", ["one two", "20 - 1", "five and", "may", "m", "-", "5 cats", "1/0", "9" * 50])
def test_what_is_not_one_number_has_no_value(text):
    assert read_constant(text.split(), "quant") is None


def test_a_number_past_the_precision_of_decimals_is_still_read():
    assert read_constant(["999,999,999,999,999,999,999bn", "one"], "quant").startswith("999999")


@pytest.mark.parametrize(
    ("words", "value"), [(["about", "ten", "thousand"], "10000"), (["5km"], "5"), (["Umpteen"], "Umpteen")]
)
def test_a_predicted_span_always_has_a_value(words, value):
    assert guess_constant(words, "quant") == value


@pytest.mark.parametrize(
    ("word", "parts"), [("3/4/2011", "2011 3 4"), ("25.12.98", "1998 12 25"), ("2020/01/31", "2020 1 31")]
)
def test_a_date_in_figures_has_three_parts(word, parts):
    assert " ".join(read_date(word).values()) == parts


def test_impossible_figures_are_no_date():
    assert read_date("14/15/2011") is None
