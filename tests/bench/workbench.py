"""Times the workbench against the command line, and prints Markdown: `python -m tests.bench.workbench`.

From the click on "Run tests" to the verdict, with the compiler loaded, against a whole `pysolver stress`
process. Each round's program has another comment, so both compile it, and neither searches for the line.
Each figure is the median of several rounds.
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.app import CHROMIUM, App
from tests.browser.site import Site
from tests.browser.workbench import Workbench
from tests.support import ROOT, pysolver

ROUNDS = 3
DIJKSTRA = (ROOT / "tests/programs/rescue/dijkstra.cpp").read_text()
PROGRAMS = [
    ("C++, accepted", "main.cpp", DIJKSTRA, "Accepted"),
    ("C++, shrunk and named", "main.cpp", DIJKSTRA.replace("d < 4", "d < 2"), "Wrong answer"),
    ("Python, accepted", "main.py", (ROOT / "tests/programs/rescue/right_heap.py").read_text(), "Accepted"),
]
CLICK = """(button) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    const verdict = document.querySelector('.program .verdict')?.textContent;
    if (!verdict || verdict === 'Out of date') return;
    observer.disconnect();
    resolve([(performance.now() - start) / 1000, verdict]);
  }).observe(document, { childList: true, characterData: true, subtree: true });
  button.click();
})"""


def in_page(bench, text, verdict, seed):
    bench.page.get_by_label("Seed").fill(str(seed))
    bench.app.paste(text, bench.editor)
    seconds, shown = bench.app.button("Run tests").evaluate(CLICK)
    assert shown == verdict, shown
    return seconds


def on_command_line(file, text, verdict, seed):
    file.write_text(text)
    words = ["stress", "rescue", "--seed", seed, "--suspects", 0, "--", file]
    start = time.perf_counter()
    done = pysolver(*words, cwd=file.parent)
    assert done.stdout.startswith(verdict), done.stderr
    return time.perf_counter() - start


def main():
    expect.set_options(timeout=120_000)
    rows = [("Rescue program", "Page", "Command line", "Ratio"), ("---",) * 4]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1440, "height": 900}, service_workers="block")
        bench = Workbench(App(page, Site())).set(seconds=5, **{"Generated inputs": 200})
        for title, name, text, verdict in PROGRAMS:
            ours, theirs = [], []
            # A new seed keeps the page from starting at its last failing input. The first round warms up.
            for seed in range(ROUNDS + 1):
                fresh = f"{text}{'#' if name.endswith('.py') else '//'} {time.time()}\n"
                ours.append(in_page(bench, fresh, verdict, seed))
                theirs.append(on_command_line(Path(folder, name), fresh, verdict, seed))
            page_time, native = median(ours[1:]), median(theirs[1:])
            rows.append((title, f"{page_time:.1f} s", f"{native:.1f} s", f"{page_time / native:.2f}×"))
        print(*(f"| {' | '.join(row)} |" for row in rows), f"\nChromium {browser.version}.", sep="\n")


if __name__ == "__main__":
    main()
