"""Runs inside Pyodide at build time, so that the bytecode is exactly what the page's Python loads."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def _add_bytecode(archive: ZipFile, name: str, source: bytes, shown_as: str) -> None:
    code = compile(source, shown_as, "exec", dont_inherit=True)
    archive.writestr(ZipInfo(name + "c"), MAGIC_NUMBER + _UNCHECKED_HASH + marshal.dumps(code), ZIP_DEFLATED)


def pack_package(root: str) -> bytes:
    """`pysolver` without its command line, compiled."""
    with ZipFile("/tmp/package.zip", "w") as archive:
        for file in sorted(Path(root).glob("pysolver/**/*.py")):
            name = file.relative_to(root).as_posix()
            if not name.startswith(("pysolver/cli/", "pysolver/__main__")):
                _add_bytecode(archive, name, file.read_bytes(), name)
    return Path("/tmp/package.zip").read_bytes()


def pack_library() -> bytes:
    """Pyodide's standard library, plus bytecode for the modules that every start would otherwise compile."""
    registry = import_module("pysolver.puzzles.registry")
    for name in registry.NAMES:
        registry.load(name)
    original = next(path for path in sys.path if path.startswith("/lib/") and path.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    copy = Path("/tmp/library.zip")
    copy.write_bytes(Path(original).read_bytes())
    with ZipFile(copy, "a") as archive:
        for name in archive.namelist():
            if name.endswith(".py") and f"{original}/{name}" in loaded:
                _add_bytecode(archive, name, archive.read(name), f"{original}/{name}")
    return copy.read_bytes()
