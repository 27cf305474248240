import re

from pysolver.puzzles.rpg.judging.mistakes import CATALOGUE
from pysolver.puzzles.rpg.model import Printing
from pysolver.puzzles.rpg.report import RpgReport
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "rpg.md").read_text(encoding="utf-8")


def test_the_manuals_examples_are_true(capsys):
    text, output, trace, program = re.findall(r"```\w*\n(.*?)```", MANUAL, re.DOTALL)[:4]
    assert "".join(RpgReport(text, Printing(trace=True)).text()) == trace + output
    exec(program, {})
    assert "Passed Turns" in capsys.readouterr().out


def test_the_manual_lists_the_whole_catalogue():
    listed = re.findall(r"`([a-z]+(?:-[a-z]+)+)`", MANUAL)
    assert sorted(listed) == sorted(mistake.name for mistake in CATALOGUE)
