import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysolver.core.errors import InputError
from pysolver.core.text import clean
from pysolver.puzzles.mikolaj import Recipe, generate, solve_text
from pysolver.puzzles.mikolaj.reader import read, recognises
from tests.support import CASES, pysolver
from tests.unit.puzzles.mikolaj.scenes import scenes

PLAIN = ".....\n.b.g.\n..w..\n.....\n"


def apart(separator, form="{}"):
    return "".join(separator.join(map(form.format, row)) + "\n" for row in PLAIN.split())


SAVED = {
    "capitals": PLAIN.upper(),
    "no last line end": PLAIN.rstrip(),
    "windows": ("\ufeff" + PLAIN.replace("\n", "\r\n")).encode(),
    "old mac": PLAIN.replace("\n", "\r"),
    "utf-16": PLAIN.encode("utf-16"),
    "indented": "\n\n  " + PLAIN.replace("\n", " \n\t"),
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "autocorrected": PLAIN.replace("...", "…"),
    "autocorrected in cp1252": PLAIN.replace("...", "…").encode("cp1252"),
    "spaces": apart(" "),
    "hard spaces": apart("\xa0"),
    "tabs": apart("\t"),
    "csv": apart(",") + ",,,,\n",
    "quoted csv": apart(";", '"{}"'),
}


@pytest.mark.parametrize("source", SAVED.values(), ids=SAVED)
def test_a_scene_reads_the_same_however_it_was_saved(source):
    assert read(source).scene.text() == PLAIN
    assert not read(source).notices


def test_a_lone_blank_line_is_pointed_out():
    assert read(PLAIN + "\n" + PLAIN).notices == [
        "line 5 is blank; the rows above and below it were read as one scene"
    ]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (" \n", "line 1, column 1: the input is empty"),
        ("...\n.x.\n...", "line 2, column 2: 'x' is not a field; a scene has only"),
        ("3 3\n...\n.b.\n...", "line 1, column 1: '3' is not a field"),
        ("...\n*b.\n...", "line 2, column 1: '*' is a present"),
        ("....\n.b .\n....", "line 2, column 3: ' ' breaks up the row"),
        (".,.,.\n.,,.\n.,.,.", "line 2, column 3: a field is empty"),
        ("...\n.b..\n...", "line 2, column 4: this row has 4 fields, but the one on line 1 has 3"),
        ("...\n.b..\n....", "line 1, column 4: this row has 3 fields, but the one on line 2 has 4"),
        (".G.\n...\n...", "line 1, column 2: this girl stands on the border"),
        ("...\nb..\n...", "line 2, column 1: this boy stands on the border"),
        ("\n  ...\n  ..w\n  ...", "line 3, column 5: this wizard stands on the border"),
        ("...\n...\n.b.", "line 3, column 2: this boy stands on the border"),
        ("...\n...", "line 1, column 1: the scene has 2 rows of 3 fields; it needs at least 3"),
        ("..\n..\n..", "line 1, column 1: the scene has 3 rows of 2 fields; it needs at least 3"),
        (("." * 201 + "\n") * 3, "line 1, column 201: the row is past the limit of 200 fields"),
        ("…" * 67, "line 1, column 67: the row is past the limit of 200 fields"),
        ("...\n" * 201, "line 201, column 1: the scene is past the limit of 200 rows"),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_has_its_place_and_cause(text, start):
    with pytest.raises(InputError) as caught:
        read(text)
    assert str(caught.value).startswith(start)


@pytest.mark.parametrize(("width", "height"), [(3, 3), (200, 3), (3, 200), (200, 200)])
def test_sizes_at_the_limits_are_read(width, height):
    scene = read(("." * width + "\n") * height).scene
    assert (scene.width, scene.height) == (width, height)


def test_the_command_line_reports_a_fault_without_a_traceback():
    result = pysolver("solve", "mikolaj", stdin="...\n.x.\n...")
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 2, column 2: 'x' is not a field" in result.stderr
    assert "Traceback" not in result.stderr


def test_it_knows_its_own_inputs_from_other_puzzles():
    assert recognises(generate(Recipe()))
    assert recognises(generate(Recipe(category="c")).upper())
    for other in ("", "...\n...\n...", "S..\n.#.\n..G", (CASES / "rescue" / "example.in").read_text()):
        assert not recognises(other)


@st.composite
def damaged(draw):
    text = draw(scenes())
    at = draw(st.integers(0, len(text)))
    return (
        text[:at] + draw(st.text('.bgW*… \t,;"\n\r\xa0İ', max_size=3)) + text[at + draw(st.integers(0, 3)) :]
    )


@given(damaged() | st.text() | st.binary())
def test_any_input_gives_a_result_or_a_fault_with_a_place_in_it(source):
    try:
        assert solve_text(source).splitlines()[-1].startswith("mikolaj E")
    except InputError as error:
        if (error.line, error.column) != (1, 1):
            assert 1 <= error.column <= len(clean(source).split("\n")[error.line - 1]) + 1
