"""Writes the TypeScript types of every call that the page can make, from the Python annotations.

One file for the bridge, one for the workbench, and one for each puzzle's page. Each exports `Calls`.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from inspect import isfunction, signature
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from pysolver.bridge import WORKBENCH, Bridge, Fault
from pysolver.puzzles import registry
from pysolver.puzzles.protocol import Report, Rewrite

_PLAIN: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    bytes: "Uint8Array<ArrayBuffer>",
    bytearray: "Uint8Array<ArrayBuffer>",
    object: "unknown",
    Any: "unknown",
}
Functions = Mapping[str, Callable[..., object]]


class Declarations:
    """One TypeScript module. It follows what `Bridge.call` does to a value."""

    def __init__(self) -> None:
        self._records: dict[str, type] = {}
        self._declared: list[str] = []

    def module(self, functions: Functions) -> str:
        calls = "".join(f"  {name}: {self._call(function)};\n" for name, function in functions.items())
        head = "// Written by scripts/bridge_types.py. Change the Python, and run `npm run types`.\n"
        return "\n".join([head, *self._declared, f"export interface Calls {{\n{calls}}}\n"])

    def _call(self, function: Callable[..., object]) -> str:
        hints = get_type_hints(function, include_extras=True)
        arguments = [
            f"{name}{'' if parameter.default is parameter.empty else '?'}: {self.type(hints[name])}"
            for name, parameter in signature(function).parameters.items()
            if name != "self"
        ]
        listed = f"{{ {'; '.join(arguments)} }}" if arguments else "Record<string, never>"
        return f"{{ args: {listed}; result: {self.type(hints['return'])} }}"

    def type(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return str(arguments[1])
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type, arguments)))
        if isinstance(hint, TypeVar):
            return "unknown"
        if hint in _PLAIN:
            return _PLAIN[hint]
        if is_dataclass(origin or hint) or is_typeddict(origin or hint):
            return self._record(origin or hint)
        if hasattr(hint, "_fields"):
            return (
                f"[{', '.join(f'{name}: {self.type(item)}' for name, item in get_type_hints(hint).items())}]"
            )
        if origin is tuple and ... not in arguments:
            return f"[{', '.join(map(self.type, arguments))}]"
        if origin and issubclass(origin, Mapping):
            return f"Record<string, {self.type(arguments[1])}>"
        if origin and issubclass(origin, Iterable):
            return f"Array<{self.type(arguments[0])}>"
        raise TypeError(f"{hint} cannot cross the bridge")

    def _record(self, record: Any) -> str:
        name: str = record.__name__
        if name not in self._records:
            self._records[name] = record
            hints = get_type_hints(record, include_extras=True)
            keys = [field.name for field in fields(record)] if is_dataclass(record) else hints
            optional = getattr(record, "__optional_keys__", ())
            members = "".join(
                f"  {key}{'?' * (key in optional)}: {self.type(_bare(hints[key]))};\n" for key in keys
            )
            self._declared.append(f"/** {record.__module__} */\nexport interface {name} {{\n{members}}}\n")
        elif self._records[name] is not record:
            raise TypeError(
                f"{name} is a class of both {record.__module__} and {self._records[name].__module__}"
            )
        return name


def _bare(hint: object) -> object:
    return get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint


def _public(owner: Any, but: Iterable[str] = ()) -> Functions:
    """The functions that a class or a module defines itself."""
    home = getattr(owner, "__module__", owner.__name__)
    return {
        name: member
        for name, member in vars(owner).items()
        if isfunction(member) and member.__module__ == home and name[0] != "_" and name not in but
    }


def modules() -> Iterator[tuple[str, str]]:
    bridge = Declarations()
    for common in (Fault, Rewrite):
        bridge.type(common)
    yield "bridge", bridge.module(_public(Bridge, but=["call"]))
    yield "workbench", Declarations().module(_public(import_module(WORKBENCH)))
    for name in registry.NAMES:
        yield name, Declarations().module(_public(registry.load(name).open_page, but=dir(Report)))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for name, text in modules():
        (folder / f"{name}.ts").write_text(text, encoding="utf-8")
