"""Runs the real command line with little memory and time, so that waste or a hang fails a test."""

import pytest

from tests.support import pysolver


def capped(*words, megabytes, cpu_seconds=30, **settings):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds,) * 2)

    return pysolver(*words, preexec_fn=cap, **settings)


def refused(run, cause):
    return run.returncode == 2 and cause in run.stderr and not run.stdout
