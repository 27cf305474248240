import doctest

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("page", ["cli.md", "grid.md", "rescue.md"])
def test_the_python_examples_give_what_they_show(page):
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert tried and not failed
