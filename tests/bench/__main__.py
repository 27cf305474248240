"""Times the whole Rescue Mission job, from the input's bytes to the written routes, and prints Markdown.

Every solver searches a level twice, once from each door, and writes K, S and MAP for every agent. Each run
is a fresh process that first imports its libraries and solves a tiny level, neither of which is counted.
Time is CPU time, the least of several rounds; within a round the solvers take turns, so that a busy
machine hinders them alike. Memory is how far the job raises the process's peak resident size. The run
fails unless all solvers agree on every K.

NetworkX runs in the first round only, and not on ten million cells, as it takes 1 GB for each million.
The peers are in `peers/`, and their versions in `requirements.txt`.
"""

import json
import os
import platform
import subprocess
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import workloads

ROOT = Path(__file__).parents[2]
PEERS = {"tcod": "tcod", "scipy": "SciPy", "skimage": "scikit-image", "networkx": "NetworkX"}
NAMES = {"pysolver": "pysolver", **PEERS}
TARGETS = {
    "digits": ("Costs 1-9", 0.6),
    "wide": ("Costs to 10^6", 1.3),
    "zeros": ("Costs 0 and 1", 1),
    "small": ("Small levels", 1),
    "maze": ("The maze", 1.54),
}


def run(solver, source):
    """The run's figures, and each agent's K."""
    result = source.with_suffix(".out")
    command = [sys.executable, "-m", "tests.bench.run", solver, source, result]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Idle threads would add to the CPU time.
    figures = json.loads(subprocess.check_output(command, cwd=ROOT, env=one_thread))
    with result.open() as lines:
        return figures, [line.partition(" ")[0] for line in lines]


def measure(names, solvers, rounds, folder):
    """The quickest run of each solver on each workload."""
    best, answers = {name: {} for name in names}, {}
    for name in names:
        (folder / name).write_text(workloads.text(name))
    for round_ in range(rounds):
        for name in names:
            for solver in solvers:
                if solver == "networkx" and (round_ or name == "tenfold"):
                    continue
                figures, times = run(solver, folder / name)
                print(f"round {round_ + 1}, {name}, {solver}: {figures['seconds']:.2f} s", file=sys.stderr)
                if times != answers.setdefault(name, times):
                    sys.exit(f"{solver} and {solvers[0]} disagree on a K in '{name}'")
                best[name][solver] = min(best[name].get(solver, figures), figures, key=lambda f: f["seconds"])
    return best


def against_fastest_peer(runs):
    return runs["pysolver"]["seconds"] / min(runs[peer]["seconds"] for peer in runs if peer in PEERS)


def table(header, rows):
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def figures_table(best, solvers):
    def shown(figures):
        return f"{figures['seconds']:.2f} s, {figures['bytes'] / 1e6:,.0f} MB" if figures else "not run"

    rows = [
        [workloads.title(name), *(shown(runs.get(s)) for s in solvers), f"{against_fastest_peer(runs):.2f}×"]
        for name, runs in best.items()
    ]
    return table(["Workload", *map(NAMES.get, solvers), "Against the fastest peer"], rows)


def targets_table(best):
    targets = [
        (f"{what}: time against the fastest peer", against_fastest_peer(best[name]), most)
        for name, (what, most) in TARGETS.items()
        if name in best
    ]
    if {"digits", "tenfold"} <= best.keys():
        small, large = best["digits"]["pysolver"], best["tenfold"]["pysolver"]
        targets += [
            ("Ten times the cells: times the time", large["seconds"] / small["seconds"], 12),
            ("Ten times the cells: bytes a cell", large["bytes"] / workloads.cells("tenfold"), 40),
        ]
    rows = [[what, str(most), f"{got:.2f}", "yes" if got <= most else "no"] for what, got, most in targets]
    return table(["Target", "At most", "Measured", "Met"], rows)


def main():
    parser = ArgumentParser(
        "python -m tests.bench", description=__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument("--workloads", nargs="+", choices=workloads.WORKLOADS, default=[*workloads.WORKLOADS])
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=[*PEERS])
    parser.add_argument("--rounds", type=int, choices=range(1, 21), default=15, metavar="N")
    arguments = parser.parse_args()
    if arguments.peers == ["networkx"] and "tenfold" in arguments.workloads:
        parser.error("NetworkX does not run 'tenfold'; add another peer")
    solvers = ["pysolver", *arguments.peers]
    with TemporaryDirectory() as folder:
        best = measure(arguments.workloads, solvers, arguments.rounds, Path(folder))
    versions = ", ".join(f"{name} {version(name)}" for name in ["NumPy", *map(PEERS.get, arguments.peers)])
    print(figures_table(best, solvers), targets_table(best), sep="\n")
    print(f"Python {platform.python_version()} on {platform.machine()} {platform.system()}; {versions}.")


main()
