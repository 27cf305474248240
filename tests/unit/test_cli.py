import json
import os
import signal
import subprocess
import sys

import pytest

from pysolver import __version__
from pysolver.cli.main import main
from pysolver.puzzles import registry
from pysolver.puzzles.rescue import Recipe, generate
from tests.support import CASES, pysolver

EXAMPLE = CASES / "rescue" / "example.in"
ANSWER = EXAMPLE.with_suffix(".out").read_text()
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.fixture
def run(capsys):
    """The command line in this process, which is quicker: gives the status, the output and the errors."""

    def run(*words):
        try:
            status = main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def started(*words):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "pysolver", *map(str, words)],
        # A shell makes its background jobs, and so perhaps this run of the tests, ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )


@pytest.fixture
def long_answer(tmp_path):
    (tmp_path / "in").write_text(generate(Recipe(rows=50, columns=50, prisoners=20_000)))
    return tmp_path / "in"


@pytest.mark.parametrize("words", [[], ["-"]])
def test_standard_input(words):
    done = pysolver("solve", "rescue", *words, stdin=EXAMPLE.read_text())
    assert (done.returncode, done.stdout, done.stderr) == (0, ANSWER, "")


def test_flags_stand_anywhere(run):
    expected = (0, "14 8 NNEESSNNE\n", "")
    assert run("solve", "rescue", EXAMPLE, "--count-entry", "--no-last-agent") == expected
    assert run("solve", "--count-entry", "rescue", "--no-last-agent", "--", EXAMPLE) == expected


def test_json(run):
    status, output, _ = run("solve", "rescue", EXAMPLE, "--json")
    agents = [
        {"prisoner": [3, 3], "time": 13, "cells": 8, "moves": "NNEESSNNE"},
        {"prisoner": None, "time": 5, "cells": 6, "moves": "NNEEE"},
    ]
    assert status == 0
    assert json.loads(output) == {
        "readings": {"y_axis": "down", "count_entry": False, "no_last_agent": False, "layout": "line"},
        "levels": [{"rows": 3, "columns": 4, "agents": agents}],
    }


def test_notices_stay_out_of_the_result(run, tmp_path):
    file = tmp_path / "titled"
    file.write_text("Test one\n" + EXAMPLE.read_text())
    assert run("solve", "rescue", file) == (
        0,
        ANSWER,
        f"{file}: Skipped 1 title line above the first number.\n",
    )


def test_bad_input_names_its_file_and_place_and_prints_no_part_of_a_result():
    done = pysolver("solve", "rescue", stdin="2\n1 1\n1\n0 0\n1 2\n1 -1\n0 0\n")
    message = "<stdin>: line 6, column 3: a time cannot be negative, and this is '-1'\n"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", message)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["frobnicate"], "invalid choice"),
        (["solve"], "puzzle"),
        (["solve", "sudoku"], "invalid choice"),
        (["solve", "rescue", "no-such-file"], "no-such-file: "),
        (["solve", "rescue", CASES], f"{CASES}: "),
        (["solve", "rescue", EXAMPLE, "--y-axis", "left"], "invalid choice"),
        (["solve", "rescue", EXAMPLE, "--count"], "unrecognized arguments"),
        (["gen", "rescue", "--rows", "0"], "--rows must be from 1 to"),
        (["gen", "rescue", "--seed", "x"], "--seed"),
    ],
)
def test_bad_usage_exits_with_2(run, words, cause):
    status, output, errors = run(*words)
    assert (status, output) == (2, "")
    assert cause in errors


def test_help_and_version(run):
    assert run("--version") == (0, f"pysolver {__version__}\n", "")
    status, output, _ = run()
    assert status == 0
    assert all(word in output for word in ["solve", "gen", *registry.NAMES])


@pytest.mark.parametrize("puzzle", registry.NAMES)
def test_every_puzzle_has_help_and_solves_what_it_generates(run, puzzle, tmp_path):
    assert run("solve", puzzle, "--help")[0] == run("gen", puzzle, "--help")[0] == 0
    first, again, other = (run("gen", puzzle, "--seed", seed)[1] for seed in (1, 1, 2))
    assert first == again != other
    (tmp_path / "in").write_text(first)
    assert run("solve", puzzle, tmp_path / "in")[0] == 0
    assert json.loads(run("solve", puzzle, tmp_path / "in", "--json")[1])


@posix
def test_a_closed_pipe_ends_the_run_quietly(long_answer):
    with started("solve", "rescue", long_answer) as child:
        child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@posix
def test_ctrl_c_ends_the_run_quietly(long_answer):
    with started("solve", "rescue", long_answer) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1], child.returncode) == (b"", 130)
