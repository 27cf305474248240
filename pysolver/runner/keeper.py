"""A process that runs one program after another for the runner, and ends all that they start.

It is apart from the runner so that it can still clean up when the runner is killed. It is also the warm
parent of Python programs: a fork of it starts in a fraction of the time of a new Python. So it is run as a
script, and imports nothing of `pysolver`.
"""

import atexit
import ctypes
import gc
import io
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import traceback
import types
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from time import monotonic, sleep
from typing import IO, Any, TypedDict

import psutil

_MOST_ERRORS = 64 * 2**20
_KEPT_ERRORS = 2**20
_LOOK_EVERY, _LIST_EVERY = 0.02, 0.2
_PR_SET_CHILD_SUBREAPER = 36
_USUAL_MODULES = (
    "array bisect copy dataclasses decimal fractions heapq json math pkgutil queue random runpy string"
)


class Job(TypedDict):
    words: list[str]
    warm: bool
    """Whether the words are this Python, a file and its arguments."""
    folder: str | None
    """None for a new, empty one."""
    environment: dict[str, str]
    input: bytes
    files: dict[str, bytes]
    collect: list[str]
    seconds: float
    output_limit: int
    memory: int


class Result(TypedDict, total=False):
    stopped: str
    """Why it was stopped: `time`, `output` or `memory`. Empty if it ended by itself."""
    status: int
    seconds: float
    output: bytes
    errors: bytes
    files: dict[str, bytes]
    not_started: str
    """The only key, if it could not be started."""


class _Forked(BaseException):
    """Carries a forked child out of the keeper's loop, to run its program from the top of the stack."""


class _Drain(threading.Thread):
    """Empties a pipe. It has to be one: a file would be cut short by a program that opens /dev/stdout."""

    def __init__(self, pipe: int, limit: int, kept: int) -> None:
        super().__init__(daemon=True)
        self._pipe, self._limit, self._kept = pipe, limit, kept
        self.data, self.flooded = bytearray(), False
        self.start()

    def run(self) -> None:
        size = 0
        while not self.flooded and (piece := os.read(self._pipe, 2**16)):
            size += len(piece)
            self.data += piece
            del self.data[: -self._kept]
            self.flooded = size > self._limit

    def finish(self) -> bytes:
        self.join(2)
        os.close(self._pipe)
        return bytes(self.data[: self._limit])


class _Child:
    def __init__(self, job: Job, folder: str, streams: tuple[int, int, int]) -> None:
        self.status: int | None = None
        self.seconds, self.memory = 0.0, 0
        self._tree: list[psutil.Process] = []
        self._list_at = monotonic() + _LIST_EVERY
        if job["warm"] and sys.platform != "win32":
            self.pid = os.fork()
            if not self.pid:
                os.setsid()
                os.chdir(folder)
                for number, stream in enumerate(streams):
                    os.dup2(stream, number)
                os.closerange(3, 64)
                raise _Forked(job["words"][1:])
        else:
            given, output, errors = streams
            self._process = subprocess.Popen(
                job["words"],
                stdin=given,
                stdout=output,
                stderr=errors,
                cwd=folder,
                env=os.environ | job["environment"] if job["environment"] else None,
                start_new_session=True,
            )
            self.pid = self._process.pid
        if sys.platform == "linux":
            # Should the keeper itself be killed, an endless loop still ends.
            with suppress(psutil.Error, OSError, ValueError):
                psutil.Process(self.pid).rlimit(psutil.RLIMIT_CPU, (int(job["seconds"]) + 20,) * 2)

    def has_ended(self) -> bool:
        if sys.platform == "win32":
            self.status = self._process.poll()
        elif (waited := os.wait4(self.pid, os.WNOHANG))[0]:
            import resource

            _, status, usage = waited
            self.status = os.waitstatus_to_exitcode(status)
            self.seconds = max(self.seconds, usage.ru_utime + usage.ru_stime)
            # A child's peak starts from its parent's.
            if usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:
                self.memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return self.status is not None

    def measure(self) -> bool:
        """Takes the time and memory of the whole tree, and tells whether any of it wants a processor."""
        # Listing the tree reads every process of the machine, so it is put off while the known ones are busy.
        if monotonic() >= self._list_at:
            self._tree, self._list_at = psutil.Process().children(recursive=True), monotonic() + _LIST_EVERY
        elif not self._tree:
            with suppress(psutil.Error):
                self._tree = [psutil.Process(self.pid)]
        seconds, memory, busy = 0.0, 0, False
        for process in self._tree:
            with suppress(psutil.Error), process.oneshot():
                seconds += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                busy |= process.status() != psutil.STATUS_SLEEPING
        busy |= seconds > self.seconds
        if not busy:
            self._list_at = 0
        self.seconds, self.memory = max(seconds, self.seconds), memory
        return busy

    def sweep(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
            if hasattr(self, "_process"):
                self._process.returncode = 0  # Or Popen would later wait for a number that is used again.
        _end_descendants()


def _end_descendants() -> None:
    """On Linux, one that has left its process group is our own child once its parent has ended."""
    if sys.platform != "win32":
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return
    for _ in range(100):
        if not (strays := psutil.Process().children(recursive=True)):
            return
        for stray in strays:
            with suppress(psutil.Error):
                stray.kill()
        psutil.wait_procs(strays, timeout=1)


def _watch(child: _Child, job: Job, output: _Drain, errors: _Drain, runner: psutil.Process) -> str:
    """The limit is on CPU time, so a busy machine costs a program nothing. Sleep counts a third."""
    started = looked = monotonic()
    asleep, pause = 0.0, 0.0001
    while True:
        if output.is_alive():
            output.join(_LOOK_EVERY)
        ended, now = child.has_ended(), monotonic()
        if not ended and now - looked < _LOOK_EVERY:
            sleep(pause := min(2 * pause, _LOOK_EVERY / 4))
        elif not ended:
            asleep += 0 if child.measure() else now - looked
            looked = now
            if not runner.is_running() or runner.status() == psutil.STATUS_ZOMBIE:
                raise SystemExit
            if asleep > 3 * job["seconds"] or now - started > 10 + 20 * job["seconds"]:
                child.seconds = job["seconds"]
                return "time"
        if output.flooded or errors.flooded:
            return "output"
        if child.memory > job["memory"]:
            return "memory"
        if child.seconds > job["seconds"]:
            return "time"
        if ended:
            return ""


def _run(job: Job, scratch: str, runner: psutil.Process) -> Result:
    folder = job["folder"] or mkdtemp(dir=scratch)
    for name, data in job["files"].items():
        Path(folder, name).parent.mkdir(exist_ok=True)
        Path(folder, name).write_bytes(data)
    pipes = os.pipe(), os.pipe()
    # A file, as on most judges: a program may map it or ask for its size.
    given = TemporaryFile(dir=scratch, buffering=0)  # noqa: SIM115
    given.write(job["input"])
    given.seek(0)
    try:
        child = _Child(job, folder, (given.fileno(), pipes[0][1], pipes[1][1]))
    except OSError as error:
        given.close()
        for end in (*pipes[0], *pipes[1]):
            os.close(end)
        return {"not_started": f"{job['words'][0]}: {error.strerror or error}"}
    except _Forked:
        with suppress(OSError):
            given.close()
        raise
    given.close()
    for _, end in pipes:
        os.close(end)
    output = _Drain(pipes[0][0], job["output_limit"], job["output_limit"] + 2**17)
    errors = _Drain(pipes[1][0], _MOST_ERRORS, _KEPT_ERRORS)
    try:
        stopped = _watch(child, job, output, errors, runner)
    finally:
        child.sweep()
    result = Result(
        output=output.finish(), errors=errors.finish(), status=child.status or 0, seconds=child.seconds
    )
    result["stopped"] = stopped or ("output" if output.flooded else "")
    wanted = (Path(folder, name) for name in job["collect"])
    result["files"] = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in wanted if path.is_file()
    }
    if not job["folder"]:
        shutil.rmtree(folder, ignore_errors=True)
    return result


def _serve(scratch: str, runner: psutil.Process, jobs: IO[bytes], results: IO[bytes]) -> None:
    while size := int.from_bytes(jobs.read(8)):
        data = pickle.dumps(_run(pickle.loads(jobs.read(size)), scratch, runner))
        results.write(len(data).to_bytes(8) + data)
        results.flush()


def _prepare() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    threading.stack_size(2**18)
    for name in _USUAL_MODULES.split():
        import_module(name)
    gc.freeze()


def _become(arguments: list[str]) -> dict[str, Any]:
    """Makes this process look like `python FILE ARGUMENTS`, and returns the program's globals."""
    file = Path(arguments[0])
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.stack_size(0)
    streams = {"stdin": (0, "r"), "stdout": (1, "w"), "stderr": (2, "w")}
    for name, (number, mode) in streams.items():
        errors = "backslashreplace" if number == 2 else "surrogateescape"
        stream = open(number, mode, 1 if number == 2 else -1, "utf-8", errors, closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    sys.argv = arguments
    sys.path.insert(0, str(file.parent))
    # The program's own `queue.py` must win over the one that is loaded already.
    for neighbour in file.parent.iterdir():
        if neighbour != file and neighbour.suffix in (".py", ""):
            sys.modules.pop(neighbour.stem, None)
    sys.setrecursionlimit(sys.getrecursionlimit() + 2)
    main = types.ModuleType("__main__")
    main.__file__ = str(file)
    sys.modules["__keeper__"], sys.modules["__main__"] = sys.modules["__main__"], main
    return vars(main)


def _keep(scratch: str, runner_id: int) -> list[str]:
    """Returns, in a forked child, the Python file to run and its arguments."""
    _prepare()
    runner = psutil.Process(runner_id)
    try:
        with suppress(BrokenPipeError, psutil.NoSuchProcess, SystemExit):
            _serve(scratch, runner, sys.stdin.buffer, sys.stdout.buffer)
    except _Forked as forked:
        arguments: list[str] = forked.args[0]
        return arguments
    _end_descendants()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _execute(arguments: list[str]) -> int:
    try:
        code = compile(Path(arguments[0]).read_bytes(), arguments[0], "exec", dont_inherit=True)
        exec(code, _become(arguments))
    except SystemExit as end:
        if isinstance(end.code, int | None):
            return (end.code or 0) & 255
        print(end.code, file=sys.stderr)
        return 1
    except BaseException as failure:
        own_frames = failure.__traceback__ and failure.__traceback__.tb_next
        traceback.print_exception(type(failure), failure, own_frames)
        return 1
    return 0


def _leave(status: int, inherited: set[str]) -> None:
    """All of Python's own ending that a program can notice. The rest would copy every inherited page."""
    vars(threading)["_shutdown"]()
    atexit._run_exitfuncs()
    _flush([sys.stdout, sys.stderr])
    # Before any is closed: the collector may close a file before the buffer above it.
    _flush(thing for thing in gc.get_objects() if isinstance(thing, io.TextIOWrapper | io.BufferedWriter))
    for name in ["__main__", *sys.modules.keys() - inherited]:
        sys.modules.pop(name, None)
    gc.collect()
    _flush([sys.stdout, sys.stderr, sys.__stdout__])
    os._exit(status)


def _flush(streams: Iterable[Any]) -> None:
    for stream in streams:
        with suppress(Exception):
            stream.flush()


if __name__ == "__main__":
    program, loaded = _keep(sys.argv[1], int(sys.argv[2])), {*sys.modules, "__keeper__"}
    _leave(_execute(program), loaded)
