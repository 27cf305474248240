"""Times the built page in Chromium, and prints Markdown: `python -m tests.bench.browser`.

Each figure is the median of several rounds, in wall time, and each round starts in a fresh profile.

- Opening: from navigation to the first board and the first output. The yardstick is a page that only
  starts npm's Pyodide in a worker and evaluates one expression; the two take turns.
- Solving: from the paste event to the frame after the route is drawn, against a whole `pysolver solve`
  process. The longest main-thread task is watched until the whole output is shown.
- Zooming: the time between frames while the wheel turns over the solved board.
"""

import gzip
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.bench import workloads
from tests.browser.app import CHROMIUM
from tests.browser.site import SUB_PATH, Site
from tests.support import ROOT

ROUNDS = 3
SOLVED = ["digits", "wide"]

BARE_WORKER = """import { loadPyodide } from './pyodide.mjs';
postMessage((await loadPyodide()).runPython('1 + 1'));"""
BARE_PAGE = """<script>
new Worker('worker.mjs', { type: 'module' }).onmessage = () => (window.result = performance.now());
</script>"""
WATCH_OPENING = """new MutationObserver(() => {
  if (document.querySelector('[data-testid=board]')) window.board ??= performance.now();
  if (document.querySelector('[data-testid=output]:not(:empty)')) window.result ??= performance.now();
}).observe(document, { childList: true, characterData: true, subtree: true });"""
PASTE = """async (editor) => {
  const frame = () => new Promise(requestAnimationFrame);
  const shown = (selector) => document.querySelector(selector)?.textContent;
  const until = async (done) => { while (!done()) await new Promise((resolve) => setTimeout(resolve, 10)); };
  const tasks = [50];
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', input);
  await frame();
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: 'longtask' });
  await new Promise((resolve) => setTimeout(resolve));
  const start = performance.now();
  editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
  await until(() => shown('[data-testid=route] dd') === firstTime);
  await frame();
  await frame();
  const seconds = (performance.now() - start) / 1000;
  await until(() => shown('[data-testid=output]'));
  await new Promise((resolve) => setTimeout(resolve, 1500));
  return { seconds, task: Math.max(...tasks) };
}"""
ZOOM = """async (board) => {
  const { x, y, width, height } = board.getBoundingClientRect();
  const start = await new Promise(requestAnimationFrame);
  for (let turn = 0; turn < 60; turn++) {
    const wheel = { deltaY: turn < 30 ? -80 : 80, clientX: x + width / 2, clientY: y + height / 2 };
    board.dispatchEvent(new WheelEvent('wheel', { ...wheel, cancelable: true, view: window }));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / 60;
}"""


def opened(browser, site):
    page = browser.new_page(viewport={"width": 1440, "height": 900}, service_workers="block")
    page.add_init_script(WATCH_OPENING)
    page.goto(site.url)
    page.wait_for_function("window.result", polling=250, timeout=120_000)
    return page


def opening_rows(browser, site, bare_site):
    bare, board, result = [], [], []
    for _ in range(ROUNDS):
        for host, times in ((bare_site, {"result": bare}), (site, {"result": result, "board": board})):
            with opened(browser, host) as page:
                for name, seconds in times.items():
                    seconds.append(page.evaluate(f"window.{name}") / 1000)
    scripts = {path.removeprefix(SUB_PATH) for path in site.requests if path.endswith(".js")}
    size = sum(len(gzip.compress((site.folder / script).read_bytes())) for script in scripts)
    bare, board, result = map(median, (bare, board, result))
    yield "Editor and board on screen", "before Python", f"{board:.2f} s"
    yield "First result", "1.2× a bare start", f"{result:.2f} s against {bare:.2f} s: {result / bare:.2f}×"
    yield "Our first-load scripts, gzipped", "250 kB", f"{size / 1000:.0f} kB"


def solving_rows(browser, site, name, source):
    source.write_text(workloads.text(name))
    command_line, runs, frames = [], [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-m", "pysolver", "solve", "rescue", source])
        command_line.append(time.perf_counter() - start)
        with opened(browser, site) as page:
            given = {"input": source.read_text(), "firstTime": output.split()[0].decode()}
            page.evaluate("(given) => void Object.assign(window, given)", given)
            editor = page.get_by_role("textbox", name="Input", exact=True)
            editor.press("ControlOrMeta+a")
            runs.append(editor.evaluate(PASTE))
            frames.append(page.get_by_test_id("board").evaluate(ZOOM))
    ours, theirs = median(run["seconds"] for run in runs), median(command_line)
    task = median(run["task"] for run in runs)
    ratio = f"{ours:.2f} s against {theirs:.2f} s: {ours / theirs:.2f}×"
    yield f"{workloads.title(name)}: paste to drawn route", "3× the command line", ratio
    yield "Its longest main-thread task", "200 ms", f"{task:.0f} ms" if task > 50 else "50 ms or less"
    yield "A frame while zooming it", "none", f"{median(frames):.0f} ms"


def main():
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(shutil.copytree(ROOT / "node_modules/pyodide", Path(name) / "bare"))
        (folder / "index.html").write_text(BARE_PAGE)
        (folder / "worker.mjs").write_text(BARE_WORKER)
        browser, site = playwright.chromium.launch(executable_path=CHROMIUM), Site()
        rows = [
            ("In the page", "Target", "Measured"),
            ("---",) * 3,
            *opening_rows(browser, site, Site(folder)),
        ]
        for workload in SOLVED:
            rows += solving_rows(browser, site, workload, folder / workload)
        print(*(f"| {' | '.join(row)} |" for row in rows), f"\nChromium {browser.version}.", sep="\n")


if __name__ == "__main__":
    main()
