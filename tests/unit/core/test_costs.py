from array import array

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


@pytest.mark.parametrize(("largest", "kind"), [(255, bytes), (256, array), (2**32 - 1, array), (2**32, list)])
def test_costs_take_the_smallest_store(largest, kind):
    costs = Costs()
    for piece in (b"\1\2", [3, largest, 4], b"\5\6\7\0"):
        costs.extend(piece)
    assert type(costs.finished()) is kind
    assert list(costs.finished()) == [1, 2, 3, largest, 4, 5, 6, 7, 0]
