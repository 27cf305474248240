"""One solver on one input, in a process of its own: `python -m tests.bench.run SOLVER INPUT OUTPUT`."""

import json
import re
import sys
import time
from importlib import import_module
from pathlib import Path


def job_of(solver):
    """A function from the input's bytes to the lines of the output."""
    if solver == "pysolver":
        from pysolver.puzzles.rescue import Readings
        from pysolver.puzzles.rescue.report import RescueReport

        return lambda data: RescueReport(data, Readings()).text()
    from tests.bench.peers.job import lines

    fields = import_module(f"tests.bench.peers.with_{solver}").fields
    return lambda data: lines(data, fields)


def peak_bytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux `ru_maxrss` starts at the parent's.
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024
    if sys.platform == "darwin":
        resource = import_module("resource")
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0


def main(solver, source, result):
    job = job_of(solver)
    list(job(b"1\n2 2\n1 2\n3 4\n1 1\n0 0\n"))  # Brings in whatever a library imports late.
    memory, start = peak_bytes(), time.process_time()
    with Path(result).open("w") as output:
        output.writelines(job(Path(source).read_bytes()))
    print(json.dumps({"seconds": time.process_time() - start, "bytes": peak_bytes() - memory}))


if __name__ == "__main__":
    main(*sys.argv[1:])
