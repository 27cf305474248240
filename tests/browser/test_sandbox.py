"""The sandbox's runtimes. What C and C++ programs should print comes from this machine's gcc."""

import shutil
import subprocess

import pytest

from tests.browser.runner import Runner
from tests.browser.site import Site
from tests.support import ROOT

HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n"


@pytest.fixture(scope="module")
def runner(browser):
    site, context = Site(), browser.new_context()
    yield Runner(context.new_page(), site)
    context.close()
    site.stop()


def has(run, **wanted):
    assert {key: run[key] for key in wanted} == wanted, run


@pytest.mark.skipif(not shutil.which("g++"), reason="there is no g++ to compare with")
@pytest.mark.parametrize("name", ["gnu.cpp", "old.c", "deep.cpp", "streams.cpp"])
def test_habits_print_what_they_do_under_gcc(runner, tmp_path, name):
    path, text = ROOT / "tests/programs/habits" / name, "100000 300007 hello\n"
    compiler = ["gcc", "-std=gnu89"] if name.endswith(".c") else ["g++", "-std=gnu++17", "-fpermissive"]
    source = path.read_text()
    if name == "deep.cpp":  # Whether these two collide under g++ depends on its version.
        source = source.replace("y1", "n1").replace("index", "mixed")
    (tmp_path / name).write_text(source)
    subprocess.run([*compiler, "-w", name], cwd=tmp_path, check=True)
    native = subprocess.run(
        "ulimit -s $(ulimit -Hs); ./a.out",
        shell=True,
        cwd=tmp_path,
        input=text,
        text=True,
        capture_output=True,
    )
    run = runner.run(path.read_text(), path.suffix[1:], input=text)
    has(run, ending="finished", output=native.stdout, doubt="")


CPP_ECHO = """#include "part.h"
int main(int count, char** words) {
  static int runs;
  std::string given, text;
  std::ifstream(words[1]) >> given;
  freopen("/dev/stdin", "r", stdin);
  std::cin >> text;
  std::ofstream("notes/out") << given << part() << ++runs << ONLINE_JUDGE;
  std::ofstream("/dev/stdout") << text;
  return 42;
}"""
PYTHON_ECHO = """import os, random, sys, part
random.Random.runs = getattr(random.Random, "runs", 0) + 1
given = open(sys.argv[1]).read()
open("notes/out", "a").write(f"{given}{part.VALUE}{random.Random.runs}{os.environ['ONLINE_JUDGE']}")
part.VALUE = os.environ["ONLINE_JUDGE"] = "spoilt"
print(input(), end="")
sys.exit(42)"""


@pytest.mark.parametrize(
    ("language", "source", "beside"),
    [
        ("cpp", CPP_ECHO, {"part.h": "int part();", "part.cpp": "int part() { return 7; }"}),
        ("python", PYTHON_ECHO, {"part.py": "VALUE = 7"}),
    ],
)
def test_several_files_arguments_and_status_with_fresh_state(runner, language, source, beside):
    job = {"input": "żółw\n", "arguments": ["in"], "files": {"in": "x"}, "collect": ["notes/out", "absent"]}
    for _ in range(2):
        run = runner.run(source, language, beside=beside, **job)
        has(run, ending="crash", status=42, output="żółw", files={"notes/out": "x711"})


ENDINGS = """int down(int n) { return down(n + 1) % 7 + 1; }
int main() {
  int pick; cin >> pick;
  vector<int> v;
  if (pick == 0) return 1 / pick;
  if (pick == 1) return v.at(3);
  if (pick == 2) return down(0);
  if (pick == 3) for (;;) puts("more");
  if (pick == 4) for (;;) cout << (void*)new char[1 << 28];
  if (pick == 5) cout << (long long)(v.size() - 1);
  if (pick == 6) for (;;);
  if (pick == 8) cout << (&pick)[pick << 25];
}"""


def test_each_way_to_end_is_told_apart(runner):
    def run(pick, **job):
        return runner.run(HEAD + ENDINGS, input=str(pick), **job)

    has(run(0), ending="crash", cause="division by zero", doubt="")
    has(run(1), ending="crash", cause="an exception was not caught: std::out_of_range")
    has(run(2), ending="crash", cause="its recursion went over 3 million calls deep")
    has(run(3, output_limit=100), ending="output-limit", output="more\n" * 20)
    has(run(4), ending="crash", cause="it ran out of memory")
    has(run(5), ending="finished", doubt="a size wraps round at main.cpp:12, and sizes have 32 bits here")
    has(run(6, seconds=0.3), ending="timeout")
    has(run(8), ending="crash", cause="it used memory that is not its own")
    has(run(7), ending="finished", status=0, doubt="")


@pytest.mark.parametrize(
    ("source", "ending", "doubt"),
    [
        ("int main() { int a = 1 }", "compile-error", ""),
        ("int main() { return cuont; }", "compile-error", ""),
        ("#include <ext/rope>\nint main() {}", "compile-error", "no ext/rope"),
        ("int main() { return bitset<9>()._Find_first(); }", "compile-error", "g++ may take"),
        ("int main() { try { throw 1; } catch (int) {} }", "unjudged", ""),
        ("int main() { unordered_set<int> s{1, 2}; for (int x : s) cout << x; }", "finished", "unordered"),
        ("int main() { unordered_map<int, int> s; s[1]++; return s.count(2); }", "finished", ""),
        (
            "int get() { return 1; } int main() { cout << minus{}(get(), get()); }",
            "finished",
            "right to left",
        ),
        ("int main() { long double x = 3; cout << powl(x, 39); }", "finished", "long double"),
        ("void f(long) {} void f(long long) {} int main() {}", "finished", "32-bit long"),
    ],
)
def test_what_may_be_the_compilers_fault_is_doubted(runner, source, ending, doubt):
    run = runner.run(HEAD + source)
    assert (run["ending"], bool(run["doubt"])) == (ending, bool(doubt)), run
    assert doubt in run["doubt"]


def test_cpp_that_was_taken_for_c_is_not_called_wrong(runner):
    assert (
        "choose C++" in runner.run("int f(int n = 0) { return n; } int main() { return f(); }", "c")["doubt"]
    )
    has(runner.run("int main() { return 0 }", "c"), ending="compile-error", doubt="")


UNDEFINED = """int main() {
  int pick, table[3] = {};
  cin >> pick;
  vector<int> v(2);
  if (pick == 1)
    cout << pick + INT_MAX;
  else if (pick == 2)
    cout << v[pick];
  else if (pick == 3)
    cout << table[pick];
  return 0;
}"""


def test_a_checked_build_names_the_line_and_a_traced_one_lists_lines(runner):
    def errors(pick):
        return runner.run(HEAD + UNDEFINED, input=str(pick), build="checked")["errors"]

    assert errors(0) == ""
    assert "main.cpp:8:18: runtime error: signed integer overflow: 1 + 2147483647" in errors(1)
    assert "vector[] index out of bounds" in errors(2) and "main.cpp:10\n" in errors(2)
    assert "main.cpp:12:13: runtime error: index 3 out of bounds for type 'int[3]'" in errors(3)
    has(runner.run(HEAD + UNDEFINED, input="2"), ending="finished")
    for pick, branches in {0: {7, 9, 11}, 1: {7, 8}, 2: {7, 9, 10}, 3: {7, 9, 11, 12}}.items():
        lines = runner.run(HEAD + UNDEFINED, input=str(pick), build="traced")["lines"]
        assert set(lines["main.cpp"]) & set(range(5, 14)) == {5, 6, 13} | branches
