"""`#problem`: a problem of the user's own."""

import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from pysolver.problems.starters import starter_files
from tests.browser.workbench import Workbench, drop
from tests.support import pysolver

pytestmark = pytest.mark.shared_python
RIGHT = "input()\nprint(max(map(int, input().split())))\n"
GENERATOR = """import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 30)
print(n)
print(*[random.randint(0, 50) for _ in range(n)])
"""
SKIPS_THE_LAST = """n = int(input())
numbers = list(map(int, input().split()))
best = numbers[0]
for i in range(n - 1):
    best = max(best, numbers[i])
print(best)
"""


def test_pasted_parts_lead_to_a_shrunk_input_and_the_download_does_the_same(app, tmp_path):
    bench = Workbench(app, "problem").set(**{"Generated inputs": 40})
    app.paste(RIGHT, bench.box("Right program"))
    app.paste(GENERATOR, bench.box("Generator"))
    bench.run(SKIPS_THE_LAST, "Wrong answer")
    assert bench.listing("Smallest failing input") == "2\n0 1\n"
    expect(bench.report.locator("mark")).to_have_text(["1", "0"])
    app.expect_accessible()

    (tmp_path / "problem.zip").write_bytes(app.download("Download the problem"))
    (tmp_path / "program.py").write_text(SKIPS_THE_LAST)
    app.page.get_by_text("Another language").click()
    expect(app.page.get_by_test_id("command")).to_contain_text("problem.zip")
    _, verb, *words = app.page.get_by_test_id("command").text_content().split()
    done = pysolver(verb, words[0], "--json", *words[1:], cwd=tmp_path)
    assert json.loads(done.stdout)["input"] == "2\n0 1\n"

    app.paste("1 / 0", bench.box("Right program"))
    expect(bench.verdict).to_have_text("Out of date")
    bench.run(verdict="The problem is at fault, not your program")
    expect(bench.report).to_contain_text("ZeroDivisionError")
    app.page.reload()
    expect(bench.box("Right program")).to_have_text("1 / 0")
    expect(bench.editor).to_contain_text("range(n - 1)")
    app.button("Drafts").click()
    expect(app.page.get_by_role("dialog").get_by_role("listitem")).to_have_count(2)


def test_a_dropped_zip_is_a_problem_and_its_grid_is_drawn(app):
    files = starter_files("grid")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(f"islands/{name}", text.replace("\n", "\r\n"))
    bench = Workbench(app, "problem").set()
    drop(bench.box("Generator"), {"islands.zip": packed.getvalue()})
    expect(bench.box("Name of the problem")).to_have_value("islands")
    drop(bench.editor, {"mine.py": files["rejected.py"]})
    bench.expect("Wrong answer")
    size, *rows = bench.listing("Smallest failing input").splitlines()
    assert len("".join(rows)) <= 6
    drawn = bench.report.get_by_role("img", name="The input’s grid, {} by {}".format(*size.split()))
    expect(drawn).to_have_text("".join(rows))


def test_a_link_runs_nothing_and_holds_the_program_only_by_choice(new_app):
    app = new_app()
    bench = Workbench(app, "problem")
    app.paste(RIGHT, bench.box("Right program"))
    app.paste("print('mine')", bench.editor)
    app.button("Share").click()
    address = bench.box("Link")
    expect(address).not_to_have_value("")
    without = address.input_value()
    app.page.get_by_role("switch", name="Include my program").click()
    expect(address).not_to_have_value(without)
    expect(address).not_to_have_value("")
    for link, has_program in ((without, False), (address.input_value(), True)):
        other = Workbench(new_app(viewport={"width": 360, "height": 740}), link)
        expect(other.box("Right program")).to_contain_text("print(max(")
        expect(other.page.get_by_text("None of its code runs")).to_be_visible()
        assert ("mine" in other.editor.inner_text()) == has_program
        assert other.page.evaluate("document.documentElement.scrollWidth") == 360
        other.page.wait_for_load_state("networkidle")
        assert not other.page.locator("iframe").count()


def test_the_opening_example_leads_to_its_edit_even_after_a_search_that_ran_out(app):
    bench = Workbench(app, "problem").set(search=True, **{"Generated inputs": 20})
    app.button("Help").click()
    expect(app.page.get_by_role("dialog")).to_contain_text("Kattis package")
    expect(app.page.get_by_role("link", name="Third-party licences")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.number("Seconds to look for it").fill("1")
    # Too slow for a search of one second, however fast the machine.
    app.paste(starter_files("array")["rejected.py"] + "__import__('time').sleep(0.1)\n", bench.editor)
    bench.run(verdict="Wrong answer")
    expect(bench.report).to_contain_text("The search ran out of its 1 s.")
    app.button("Look for longer").click()
    expect(bench.report).to_contain_text("ran out of its 4 s.")

    app.number("Seconds to look for it").fill("600")
    app.page.get_by_label("Examples").select_option("Largest sum of neighbours")
    bench.run(verdict="Wrong answer")
    expect(app.button("Show the edit").first).to_be_visible(timeout=660_000)
    expect(bench.marked_lines("warning").first).to_have_text("best = 0")
