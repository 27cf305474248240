from array import array
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysolver.core.costs import Costs, plain_numbers


@given(
    st.lists(st.sampled_from([*"0179  \n", "12", "-", ".", "e", "٣", ",", "[", "4294967296"])).map("".join)
)
def test_the_quick_reading_is_the_plain_one_or_declines(text):
    numbers = plain_numbers(text)
    if numbers is not None:
        assert all(word.isascii() and word.isdigit() for word in text.split())
        assert list(numbers) == [int(word) for word in text.split()]


@pytest.mark.parametrize("text", ["1 2 3", "1\n2\n3\n", "10 200 3", "10   200  3 "])
def test_clean_text_is_read_the_quick_way(text):
    assert list(plain_numbers(text)) == [int(word) for word in text.split()]


@pytest.mark.parametrize("odd", ["0", "007", "9999999", "10000000", "4294967296", "", "1\n2", "1 \n"])
@pytest.mark.parametrize("place", [0, 57, 199])
def test_a_row_of_long_numbers_is_read_whatever_stands_among_them(odd, place):
    rng = Random(odd)
    words = [str(rng.randrange(10 ** rng.choice([1, 5, 6, 7]))) for _ in range(200)]
    words[place] = odd
    text = " ".join(words)
    assert list(plain_numbers(text)) == [int(word) for word in text.split()]
    if odd in ("0", "007", "9999999"):
        assert isinstance(plain_numbers(text), array)


@pytest.mark.parametrize("odd", ["-5", "1e5", "ab", "12.5", "1\t2", "1\r2", "?", "٣"])
def test_a_row_of_long_numbers_with_anything_else_needs_a_closer_look(odd):
    assert plain_numbers("123456 " * 100 + odd + " 123456") is None


@pytest.mark.parametrize(("largest", "kind"), [(255, bytes), (256, array), (2**32 - 1, array), (2**32, list)])
def test_costs_take_the_smallest_store(largest, kind):
    costs = Costs()
    for piece in (b"\1", array("I", [2]), [3, largest, 4], array("I", [5]), b"\6\7\0"):
        costs.extend(piece)
    assert type(costs.finished()) is kind
    assert list(costs.finished()) == [1, 2, 3, largest, 4, 5, 6, 7, 0]
