"""Java ties a file's name to its public class, and has to be told which class to start."""

import posixpath
import re

from pysolver.programs.languages import code_only

_NAME = r"[\w$]+"
_PARTS = re.compile(rf"\b(?:class|interface|enum|record)\s+({_NAME})|(\bvoid\s+main\s*\()|([{{}}])")
_PUBLIC = re.compile(
    rf"\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+({_NAME})"
)


def file_name(path: str, text: str) -> str:
    """The name under which javac takes this file."""
    code = code_only(text)
    outermost = (
        m for m in _PUBLIC.finditer(code) if code.count("{", 0, m.start()) == code.count("}", 0, m.start())
    )
    public = next(outermost, None)
    stem = public[1] if public else posixpath.splitext(posixpath.basename(path))[0]
    return posixpath.join(posixpath.dirname(path), f"{stem}.java")


def main_class(path: str, text: str) -> str:
    """Of several classes with a `main`, the one that a judge would start."""
    code = code_only(text)
    public = posixpath.basename(file_name(path, text)).removesuffix(".java")
    around: list[str] = []
    found, declared = [], ""
    for name, main, brace in _PARTS.findall(code):
        if main:
            found.append("$".join(filter(None, around)))
        elif brace == "{":
            around.append(declared)
        elif brace:
            del around[-1:]
        declared = name
    chosen = (
        next((name for name in (public, "Main") if name in found), found[0] if found else public) or public
    )
    package = re.search(r"^\s*package\s+([\w.]+)\s*;", code, re.MULTILINE)
    return f"{package[1]}.{chosen}" if package else chosen
