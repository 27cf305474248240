"""Runs one program again and again, each time as if in a new process."""

import ast
import atexit
import builtins
import gc
import json
import linecache
import os
import signal
import sys
import traceback
from collections import deque
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import CodeType, FrameType, ModuleType, TracebackType

import desktop

NAME = "program.py"
_SHOWN_FRAMES = 12
_STREAMS = (("/dev/stdin", os.O_RDONLY), ("/dev/stdout", os.O_WRONLY), ("/dev/stderr", os.O_WRONLY))

_folders = count()
_code: CodeType
_pristine: dict[str, tuple[ModuleType, dict[str, object]]]
_running = False


class _Stopped(BaseException):
    """The worker has ended the run, and knows why."""


def _interrupted(number: int, frame: FrameType | None) -> None:
    if _running:
        raise _Stopped


def load(source: str) -> str:
    global _code, _pristine
    linecache.cache[NAME] = len(source), None, source.splitlines(keepends=True), NAME
    try:
        _code = compile(source, NAME, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        errors = "".join(traceback.format_exception_only(error))
        return json.dumps(
            {"ending": "compile-error", "cause": f"{type(error).__name__}: {error}", "errors": errors}
        )
    _import_ahead(source)
    desktop.install()
    Path("/dev/stdin").unlink()
    atexit._clear()
    _pristine = {
        name: (module, dict(vars(module)))
        for name, module in sys.modules.items()
        if type(module) is ModuleType
    }
    gc.freeze()  # The collection after each run then has only that run's objects to look at.
    return json.dumps({"ending": "finished"})


def _import_ahead(source: str) -> None:
    """A first import is slow here, and is not the program's fault."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in (
                [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
            ):
                if name and name.partition(".")[0] in sys.stdlib_module_names:
                    with suppress(Exception):
                        __import__(name)


def run(text: str) -> str:
    modules, main = dict(sys.modules), ModuleType("__main__")
    vars(main).update(__file__=NAME, __builtins__=builtins)
    _prepare(text)
    sys.modules["__main__"] = main
    streams = [sys.stdin, sys.stdout, sys.stderr]
    error = _execute(main)
    streams.append(sys.stdout)
    _restore(modules)
    reply = json.dumps(_ending(error))
    _dismantle(error)
    for stream in reversed(streams):
        with suppress(Exception):
            stream.flush()
    # Files that the program left open flush and close now, and not in the middle of the next run.
    del error, streams, stream
    vars(main).clear()
    gc.collect()
    return reply


def _prepare(text: str) -> None:
    """Real descriptors, so that `open(0)`, `os.read` and `os.fstat` work."""
    Path("/dev/stdin").write_bytes(text.encode())
    for number, (path, flags) in enumerate(_STREAMS):
        if (opened := os.open(path, flags)) != number:
            os.dup2(opened, number)
            os.close(opened)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = open(number, "rww"[number], encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    sys.argv = [NAME]
    (folder := Path(f"/tmp/run-{next(_folders)}")).mkdir()
    os.chdir(folder)
    signal.signal(signal.SIGINT, _interrupted)
    desktop.set_recursion_limit(1000)


def _execute(main: ModuleType) -> BaseException | None:
    global _running
    try:
        _running = True
        try:
            exec(_code, vars(main))
        finally:
            atexit._run_exitfuncs()
            _running = False
    except BaseException as error:
        _running = False
        return error
    return None


def _restore(modules: dict[str, ModuleType]) -> None:
    """Undoes what the program set in any module. Builtins come first, as the rest needs them."""
    builtins.__dict__.update(_pristine["builtins"][1])
    for module, pristine in _pristine.values():
        if module.__name__ != __name__:
            names = vars(module)
            names.update(pristine)
            if len(names) > len(pristine):
                for name in names.keys() - pristine.keys():
                    del names[name]
    for name in sys.modules.keys() - modules.keys():
        del sys.modules[name]
    sys.modules.update(modules)
    desktop.set_recursion_limit(1000)


def _ending(error: BaseException | None) -> dict[str, str]:
    if error is None or (isinstance(error, SystemExit) and error.code in (None, 0)):
        return {"ending": "finished"}
    if isinstance(error, SystemExit):
        status, message = (error.code, "") if isinstance(error.code, int) else (1, f"{error.code}\n")
        return {"ending": "crash", "cause": f"exit status {status}", "errors": message}
    if isinstance(error, _Stopped):
        return {"ending": "timeout", "errors": "It was stopped here:\n" + _own_lines(error)}
    last = f"{type(error).__name__}: {error}".removesuffix(": ")[:500] + "\n"
    errors = f"Traceback (most recent call last):\n{_own_lines(error)}{last}"
    if lack := desktop.shortcoming(error):
        return {"ending": "unjudged", "cause": lack, "errors": errors}
    return {"ending": "crash", "cause": last.strip().rstrip("."), "errors": errors}


def _dismantle(error: BaseException | None) -> None:
    """Freeing a deep traceback at once recurses in C and kills the interpreter. The end goes first."""
    entries: list[TracebackType] = []
    entry: TracebackType | None
    while error and error.__traceback__:
        entry, error.__traceback__ = error.__traceback__, None
        while entry:
            entries.append(entry)
            entry, entries[-1].tb_next = entry.tb_next, None
        error = error.__context__
    while entries:
        entries.pop()


def _own_lines(error: BaseException) -> str:
    frames = (
        entry for entry in traceback.walk_tb(error.__traceback__) if entry[0].f_code.co_filename == NAME
    )
    return "".join(traceback.StackSummary.extract(iter(deque(frames, _SHOWN_FRAMES))).format())
