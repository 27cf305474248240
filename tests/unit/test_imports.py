"""Imports point one way: cli and bridge, then judge, then puzzles, then core."""

import ast
import sys
from importlib import import_module

import pytest

from pysolver.puzzles.registry import NAMES
from tests.support import ROOT

RANKS = {"core": 0, "puzzles": 1, "judge": 2, "cli": 3, "bridge": 3}


def imports():
    """Each module's name beside each name that it imports, both as lists of parts."""
    for file in sorted((ROOT / "pysolver").rglob("*.py")):
        module = list(file.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                package = module[: -node.level] + (node.module.split(".") if node.module else [])
                yield from ((module, [*package, alias.name]) for alias in node.names)


IMPORTS = list(imports())
OWN = [(a, b) for a, b in IMPORTS if b[0] == "pysolver" and a[1] in RANKS and b[1] in RANKS]


def test_no_layer_imports_one_above_or_beside_it():
    assert OWN
    assert [(a, b) for a, b in OWN if a[1] != b[1] and RANKS[b[1]] >= RANKS[a[1]]] == []


def test_no_puzzle_imports_another():
    among_puzzles = [(a, b) for a, b in OWN if a[1] == b[1] == "puzzles" and len(b) > 2]
    assert among_puzzles
    assert [(a, b) for a, b in among_puzzles if b[2] in NAMES and a[2] != b[2]] == []


def test_only_the_command_line_imports_other_peoples_packages():
    known = sys.stdlib_module_names | {"pysolver", "charset_normalizer"}
    assert [(a, b) for a, b in IMPORTS if b[0] not in known and a[1] != "cli"] == []


@pytest.mark.parametrize("name", NAMES)
def test_every_promised_name_exists(name):
    package = import_module(f"pysolver.puzzles.{name}")
    assert {"solve", "generate"} <= set(package.__all__) <= set(dir(package))
