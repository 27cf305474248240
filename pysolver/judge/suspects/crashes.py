"""The user's own line in a traceback or a sanitizer's report, and what happened there in plain words."""

import posixpath
import re

from pysolver.judge.runs import Program

_PLAIN = {
    r"signed integer overflow: (.+?) cannot be represented in type '([^']+)'": "{0} overflows the type {1}",
    r"index (-?\d+) out of bounds for type '([^']+)'": "the index {0} is outside an array of the type {1}",
    r"shift exponent (-?\d+)": "a number is shifted by {0} places, which its type does not have",
    r"left shift of": "a shift overflows its type",
    r"is outside the range of representable values of type '([^']+)'": "a number does not fit the type {0}",
    r"division by zero|by zero|ZeroDivisionError|AddressSanitizer: FPE": "a number is divided by zero",
    r"without returning a value": "the function ends without returning a value",
    r"stack-overflow|RecursionError|StackOverflowError": "the recursion goes too deep, or never ends",
    r"!(?:this->)?empty\(\)|on an empty|from (?:an )?empty|EmptyStack": "an empty container is read",
    r"use-after-(?:free|scope|return)": "memory is used after it was given up, as through an old reference",
    r"Index (-?\d+) out of bounds for length (\d+)": "the index {0} is outside a length of {1}",
    r"buffer-(?:over|under)flow|< (?:this->)?size\(\)|<= size\(\)|out_of_range|(?i:index)\w* out of"
    r"|IndexError|insufficient space": "an index is outside its array, list or string",
    r"null pointer|NullPointerException|'NoneType'": "a value that is not there is used",
    r"EOFError|NoSuchElementException": "it reads or takes more than there is",
    r"KeyError: (.{1,60})": "the key {0} is not in the dictionary",
    r"bad_alloc|length_error|MemoryError|allocation-size-too-big": "it asks for far too much memory",
    r"AddressSanitizer: SEGV": "memory is touched that is not the program's, as through a wild index",
    r"Assertion .*failed|AssertionError": "an assertion fails",
    r"runtime error: (.{1,200})": "{0}",
    r"(?m)^(?:Exception in thread \S+ )?(?:\w+\.)*(\w+(?:Error|Exception)\b.{0,200})": "it stops with {0}",
}


def crash_site(program: Program, errors: str) -> tuple[str, int, str] | None:
    """A file of the program, a line, and what goes wrong there."""
    if program.language == "python":
        errors = errors[max(0, errors.rfind("Traceback (most recent call last)")) :]
        frames = re.findall(r'File "(.+?)", line (\d+)', errors)[::-1]
        # The lines of code that a traceback quotes may hold any word.
        errors = "\n".join(line for line in errors.splitlines() if not line.startswith(" "))
    else:
        frames = re.findall(r"([^\n():]+?\.\w+):(\d+)", errors)
    for path, line in frames:
        if (file := _own(program, path)) and 0 < int(line) <= program.files[file].count("\n") + 1:
            matches = ((re.search(pattern, errors), words) for pattern, words in _PLAIN.items())
            what = next((words.format(*match.groups()) for match, words in matches if match), "it stops")
            return file, int(line), what.rstrip(".")
    return None


def _own(program: Program, path: str) -> str | None:
    """The runner has taken its own folder out of paths, so one that is still absolute is a library's."""
    if re.search(r"(?:^|\s)(?:/|\.\./)\S*(?:lib|include|src)", path):
        return None
    names = {file: file for file in program.files} | {posixpath.basename(f): f for f in program.files}
    return next(
        (file for name, file in names.items() if re.search(rf"(?:^|[\s/]){re.escape(name)}$", path)), None
    )
