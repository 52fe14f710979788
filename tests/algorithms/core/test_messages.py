import gettext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.core import messages
from algorithms.core.formula import operand, sum_of, tex
from algorithms.core.messages import contrast, msg, number, number_within, plural, sentences
from tests.algorithms.reading import numbers_in, shown
from tests.algorithms.sources import quick

FLOATS = st.floats(-1e100, 1e100)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0.123456, "0.123"),
        (-2.0, "−2"),
        (-0.0, "0"),
        (99.96, "100"),
        (12345.6, "12,346"),
        (1.5e-7, "1.5e−7"),
        (float("inf"), "∞"),
    ],
)
def test_a_number_is_written_as_a_teacher_would(value, written):
    assert number(value) == written


@quick
@given(FLOATS)
def test_a_number_reads_back_to_three_digits_in_a_caption_and_in_a_formula(value):
    assert numbers_in(number(value)) == numbers_in(tex(value)) == [shown(value)]


@quick
@given(st.floats(-1e12, 1e12), st.floats(1e-6, 1e6))
def test_a_threshold_gets_as_many_digits_as_its_clearance_needs(value, error):
    assert abs(numbers_in(number_within(value, error))[0] - value) < error


def test_numbers_that_differ_are_told_apart_but_rounding_is_not():
    assert contrast(1.23412, 1.23448) == ("1.2341", "1.2345")
    assert contrast(0.1 + 0.2, 0.3) == ("0.3", "0.3")


@quick
@given(st.text())
def test_a_value_is_never_read_as_a_template(text):
    inner = msg("<{name}>", name=text)
    assert str(sentences(inner, None, msg("{inner}", inner=inner))) == f"<{text}> <{text}>"


def test_a_message_is_translated_when_it_is_shown(monkeypatch):
    class Shouting(gettext.NullTranslations):
        def ngettext(self, one, many, n):
            return f"{one if n == 1 else many}!"

    message = plural("{n} row", "{n} rows", 1200)
    assert str(message) == "1,200 rows"
    monkeypatch.setattr(messages, "_translations", Shouting())
    assert str(message) == "1,200 rows!"


def test_a_long_sum_shows_its_first_and_last_terms():
    assert sum_of(range(1, 101)) == r"1+2+\cdots +100"
    assert sum_of([1, -2]) == f"1+{operand(-2)}" == "1+({-2})"
