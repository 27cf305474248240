import codecs
import io
import zipfile

import pytest

from pysolver import InputError
from pysolver.core.text import (
    MAX_TEXT_BYTES,
    clean,
    decode,
    edited,
    error_at,
    filled_lines,
    quoted,
    refuse_oversize,
)
from tests.support import CASES

TEXT = "1 2\nżółw 3\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encodings(encoding):
    assert clean(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf16_with_and_without_its_mark(encoding, mark):
    assert clean(f"{mark}1 2\r\n3".encode(encoding)) == "1 2\n3"


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_a_windows_code_page(mark):
    assert clean(mark + b"1\xa02 caf\xe9") == "1 2 café"


# Short, or unlike prose: the kinds of text on which a guess at the encoding goes wrong.
PLAIN = [
    "1",
    "12",
    "#.#.",
    "S.#\n..E\n",
    "\x1b[0m1 2\n",
    *(f.read_text() for f in sorted(CASES.glob("*/*.in"))),
]
DRAWN = ["█·█\n·S·\n", "┌─┐\n│S│\n└─┘\n", "1 2 ×3", "\u200b1 2", "°,°\n", "# zażółć gęślą jaźń\nprint(1)\n"]
WESTERN = [
    "1\xa02\n",
    "1\xa0\xa02\xa0\xa03\n",
    "Città,Perché\n1,2\n",
    "Höhe;Größe\n",
    "“1”,“2”\n",
    "·#·\n··#\n",
]
PROGRAM = "\nprint(sum(map(int, input().split())))\n"


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        *((name, PLAIN + DRAWN + WESTERN) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        ("utf-16-le", PLAIN),
        ("utf-16-be", PLAIN),
        ("cp1252", WESTERN + [text.replace(" ", "\xa0") for text in PLAIN]),
        ("cp1250", ["# zażółć gęślą jaźń" + PROGRAM, "# najkrótsza ścieżka do wyjścia" + PROGRAM * 100]),
        ("cp949", ["# 함정" + PROGRAM, PROGRAM * 100 + "# 최단 경로를 구한다. 똠방각하"]),
    ],
)
def test_text_comes_back_as_it_was_saved(encoding, texts):
    assert [decode(text.encode(encoding)) for text in texts] == texts


def test_bytes_of_no_known_code_page_leave_the_rest_of_a_program_whole():
    assert decode(b"# \x81 \x90 \xff" + PROGRAM.encode()).endswith(PROGRAM)
    assert decode(b"") == ""


def test_lines_keep_their_numbers():
    assert clean("a\r\nb\rc\u2028d\x0ce\u200b\x1a") == "a\nb\nc\nd e "


def test_a_binary_file_is_named_as_such():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("sheet.xml", "1 2")
    for source in (workbook.getvalue(), workbook.getvalue() + b"\0", "1 2\0"):
        with pytest.raises(InputError, match="not a text file"):
            clean(source)


def test_the_size_limit_from_both_sides():
    refuse_oversize(MAX_TEXT_BYTES)
    with pytest.raises(InputError, match="128 MB"):
        refuse_oversize(MAX_TEXT_BYTES + 1)


@pytest.mark.parametrize(("offset", "place"), [(0, (1, 1)), (2, (1, 3)), (3, (2, 1)), (6, (3, 3))])
def test_places_count_from_one(offset, place):
    error = error_at("ab\n\ncd", offset, "why")
    assert (error.line, error.column) == place


def test_filled_lines_and_their_words_know_their_offsets():
    first, second = filled_lines("\n  a  b \n \nc")
    assert (first, second) == (("a  b", 3), ("c", 11))
    assert list(first.words()) == [("a", 3), ("b", 6)]


def test_a_quoted_word_is_short_and_cannot_steer_a_terminal():
    assert quoted("\x1b[2J") == r"'\x1b[2J'"
    assert len(quoted("9" * 1000)) == 26


def test_changes_in_any_order():
    assert edited("one two", [(4, 7, "2"), (0, 0, ">"), (0, 0, " "), (0, 3, "")]) == ">  2"
