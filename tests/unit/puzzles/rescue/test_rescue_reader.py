from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysolver import InputError
from pysolver.puzzles.rescue import Recipe, generate, scanner, solve_text
from pysolver.puzzles.rescue.reader import read, recognises
from pysolver.puzzles.rescue.writer import input_text
from tests.support import CASES
from tests.unit.puzzles.rescue.forms import FORMS

EXAMPLE = (CASES / "rescue" / "example.in").read_text()


@pytest.mark.parametrize("chunk", [1, 7, 1 << 16])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(form, chunk, monkeypatch):
    monkeypatch.setattr(scanner, "_CHUNK", chunk)
    rng = Random(form)
    for seed in range(25):
        sizes = {name: rng.randint(1, 4) for name in ("rows", "columns", "levels")}
        highest = rng.choice([0, 9, 255, 300, 2**32 - 1])
        text = generate(Recipe(seed=seed, prisoners=seed % 3, min_cost=0, max_cost=highest, **sizes))
        prison = read(FORMS[form](text))
        assert input_text(prison.levels) == text
        assert prison.levels == read(text).levels, "the same store, and so the same routes"


@pytest.mark.parametrize(
    "text",
    [
        "1\n3 4 1 1 1 1 1 9 2 9 1 9 3 9 3 3 0 0",
        "1\n3 4\n" + "\n".join("111119291939") + "\n3 3\n0 0",
        "1\n3 4\n1 1 1 1\n1 9 2 9\n1 9 3 9\n3 3 0 0",
        "1\n3\n4\n1 1 1 1\n1 9 2 9\n1 9 3 9\n+3 3\n0 0\n\x1a",
    ],
)
def test_mixed_layouts(text):
    assert read(text).levels == read(EXAMPLE).levels


def test_titles_are_skipped_with_a_notice():
    assert read(EXAMPLE).notices == ()
    assert read("Zadanie 1\n2 levels\n" + EXAMPLE).notices == (
        "Skipped 2 title lines above the first number.",
    )


def test_no_levels_is_an_empty_answer():
    assert solve_text("0\n") == ""


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "is empty"),
        (" / ,,, /", 1, 1, "is empty"),
        ("/hello", 2, 1, "no line starts with a number"),
        ("-1", 1, 1, "cannot be negative"),
        ("2 3/1 1 1/1 1 1/0 0", 1, 1, "put a line with 1 above it"),
        ("2 1/1/5/0 0", 1, 1, "put a line with 1 above it"),
        ("1/2", 2, 2, "ends where the number of columns should be"),
        ("1/0 3", 2, 1, "at least 1 row and 1 column"),
        ("1/2 x", 2, 3, "the number of columns must be a whole number"),
        ("1/2 3 1/1 1 1", 2, 5, "give the size a line of its own"),
        ("1/2 3/1 1 1", 3, 6, "ends after 1 of the grid's 2 rows"),
        ("1/2/3/1/1", 5, 2, "ends after 2 of the grid's 6 times"),
        ("1/2 3/1 1 1/1/0 0", 4, 2, "row 2 has 1 number, but the size says 3 columns"),
        ("1/2 3/1 1/1 1 1 1/0 0", 3, 4, "row 1 has 2 numbers"),
        ("1/2 3/1 1 1/ 1 1 1  7 8/0 0", 4, 9, "row 2 has 5 numbers"),
        ("1/2 3/1 1 1 1 1 1/0 0", 3, 7, "row 1 has 6 numbers"),
        ("1/3 3/1 1 1/1 1 1/0 0", 5, 4, "it has 2 of its 3 rows"),
        ("1/2 3/1 1 1/1 1 1/1 1 1/0 0", 5, 1, "the size is wrong to say 2 rows"),
        ("1/1 4/1 1 1 1/1 1 0 0/0 0", 4, 1, "the size is wrong to say 1 row"),
        ("1/2 3/123/456/0 0", 3, 4, "put spaces between the times"),
        ("1/2 2/12/34/1 1/0 0", 3, 3, "put spaces between the times"),
        ("1/3 2/1 1 1/1 1 1/0 0", 2, 1, "should be '2 3'"),
        ("1/1 3/1/2/3/0 0", 2, 1, "should be '3 1'"),
        ("1/3 1/1 2 3/0 0", 2, 1, "should be '1 3'"),
        ("1/1 3/1 -2 3/0 0", 3, 3, "cannot be negative"),
        ("1/1 3/1 −2 3/0 0", 3, 3, "cannot be negative"),
        ("1/1 3/1 2.5 3/0 0", 3, 3, "not fractional"),
        ("1/1 3/1 2.000 3/0 0", 3, 3, "not fractional"),
        ("1/1 3/1;2,5;3/0 0", 3, 3, "has a comma"),
        ('1/1 1/"2,500"/0 0', 3, 2, "has a comma"),
        ("1/1 3/1,,3/0 0", 3, 5, "row 1 has 2 numbers"),
        ("1/1 3/1 1e3 3/0 0", 3, 3, "this is '1e3'"),
        ("1/1 3/1 ٣ 3/0 0", 3, 3, "must be a whole number"),
        ("1/1 3/1 1_0 3/0 0", 3, 3, "must be a whole number"),
        ("1/1 2/1 4294967296/0 0", 3, 3, "past the limit of 4,294,967,295"),
        ("1/1 2/1 " + "9" * 5000 + "/0 0", 3, 3, "past the limit of 4,294,967,295"),
        ("1/2 3/1 1 1/1 1 1/9 9/0 0", 5, 1, "X is 1..3 and Y is 1..2"),
        ("1/2 3/1 1 1/1 1 1/1 1/ 2 3/0 0", 6, 2, "'3 2' would fit"),
        ("1/2 3/1 1 1/1 1 1/0 1/0 0", 5, 1, "seems to count from 0"),
        ("1/2 3/1 1 1/1 1 1/0 0/2 1/0 0", 6, 1, "counts from 0"),
        ("1/2 3/1 1 1/1 1 1/1 -1/0 0", 5, 3, "cannot be negative"),
        ("1/2 3/1 1 1/1 1 1/1/0 0", 5, 1, "this line has 1 number"),
        ("1/2 3/1 1 1/1 1 1/1 1 here/0 0", 5, 5, "this is 'here'"),
        ("1/2 3/1 1 1/1 1 1/1 1/", 5, 4, "add a line with '0 0'"),
        ("2/1 3/1 1 1/1 3/1 1 1/0 0", 4, 1, "the '0 0' before it is missing"),
        ("2/3 3/1 1 1/1 1 1/1 1 1/1 3/1 1 1/0 0", 7, 1, "the '0 0' before it is missing"),
        ("2/1 1/1/0 0/", 4, 4, "promises 2 levels, but the input ends after 1"),
        ("1/1 1/1/0 0/1 1/1/0 0", 5, 1, "more input follows; remove it"),
        ("1/4001 4000", 2, 1, "past the limit of 16,000,000 cells"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_named_at_its_place(text, line, column, cause):
    for line_end in ("\n", "\r\n"):
        with pytest.raises(InputError) as caught:
            read(text.replace("/", line_end))
        assert cause in caught.value.message
        assert (caught.value.line, caught.value.column) == (line, column)


def test_recognises_only_its_own_input():
    assert recognises(EXAMPLE)
    assert not any(map(recognises, ["", "1 2 3\n4 5 6\n7 8 9", "1\n3 4\n1 1\n", "3 4\n....\n.S..\n"]))


WORDS = st.sampled_from([*'0011223  \n\n\n,;."-x\r', "0 0\n", "1 1\n", "2 2\n", "4294967296", "4000"])


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([EXAMPLE, "2\n1 2\n5 300\n0 0\n2 1\n1\n1\n1 2\n0 0\n"]))
    text = draw(st.sampled_from([text, text.replace("\n", " "), text.replace(" ", "\n")]))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(WORDS | st.just("")) + text[at + draw(st.integers(0, 4)) :]
    return text


@given(damaged() | st.lists(WORDS).map("".join) | st.text() | st.binary())
def test_any_input_gives_a_result_or_a_placed_error(source):
    try:
        solve_text(source)
    except InputError as error:
        assert error.line >= 1 and error.column >= 1 and error.message.isprintable()


@given(damaged())
def test_what_is_accepted_is_what_a_token_reader_reads(text):
    try:
        prison = read(text)
    except InputError:
        return
    numbers = input_text(prison.levels).split()
    words = text.translate(str.maketrans(',;"', "   ")).split()
    assert list(map(float, words[-len(numbers) :] if prison.notices else words)) == list(map(float, numbers))
