"""Options are declared once, as dataclass fields; flags and the page's forms are derived from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pysolver.core.errors import InputError

T = TypeVar("T")
Kind = Literal["switch", "choice", "number", "text", "list", "file"]


def option(
    default: T, help: str, *, span: tuple[int, int] | None = None, metavar: str = "", file: bool = False
) -> T:
    """A field of type bool, int, str, Literal[...] or tuple[str, ...]; an int or str may be `| None`.

    `span` bounds a number. With `file`, the flag takes a path and the field holds that file's text.
    """
    return field(default=default, metadata={"help": help, "span": span, "metavar": metavar, "file": file})


@dataclass(frozen=True)
class Option:
    name: str
    kind: Kind
    default: object
    help: str
    choices: tuple[str, ...]
    span: tuple[int, int] | None
    metavar: str

    @property
    def flag(self) -> str:
        # A field that would be a keyword ends in an underscore: `from_` is `--from`.
        return "--" + self.name.rstrip("_").replace("_", "-")

    def complaint(self, value: object) -> str | None:
        """What the value should have been, or None if it is fine."""
        if value is None and self.default is None:
            return None
        match self.kind:
            case "switch" if not isinstance(value, bool):
                return "true or false"
            case "choice" if value not in self.choices:
                return "one of " + ", ".join(self.choices)
            case "number" if type(value) is not int:
                return "a whole number"
            case "number" if self.span and isinstance(value, int):
                low, high = self.span
                return None if low <= value <= high else f"from {low:,} to {high:,}"
            case "text" | "file" if not isinstance(value, str):
                return "text"
            case "list" if not (isinstance(value, tuple) and all(isinstance(v, str) for v in value)):
                return "a tuple of texts"
        return None


_described: dict[type, tuple[Option, ...]] = {}


@dataclass(frozen=True, kw_only=True)
class Options:
    """Base of every set of options. An instance is always valid."""

    def __post_init__(self) -> None:
        for declared in describe(type(self)):
            if wanted := declared.complaint(getattr(self, declared.name)):
                raise InputError(f"{declared.flag} must be {wanted}")


Opts = TypeVar("Opts", bound=Options)


def describe(cls: type[Options]) -> tuple[Option, ...]:
    if cls not in _described:
        hints = get_type_hints(cls)
        _described[cls] = tuple(_option(f.name, hints[f.name], f.default, f.metadata) for f in fields(cls))
    return _described[cls]


def _option(name: str, hint: object, default: object, about: Mapping[str, Any]) -> Option:
    kind: Kind = "file" if about["file"] else "text"
    if hint is bool:
        kind = "switch"
    elif get_origin(hint) is Literal:
        kind = "choice"
    elif get_origin(hint) is tuple:
        kind = "list"
    elif hint in (int, int | None):
        kind = "number"
    choices = get_args(hint) if kind == "choice" else ()
    return Option(name, kind, default, about["help"], choices, about["span"], about["metavar"])


def build(cls: type[Opts], values: Mapping[str, object]) -> Opts:
    """Options from JSON or parsed flags."""
    if unknown := values.keys() - {declared.name for declared in describe(cls)}:
        raise InputError(f"there is no option {min(unknown)!r}")
    return cls(**{name: tuple(v) if isinstance(v, list) else v for name, v in values.items()})


def as_flags(options: Options) -> list[str]:
    """The command-line words that give these options; defaults are left out."""
    words: list[str] = []
    for declared in describe(type(options)):
        value = getattr(options, declared.name)
        if value == declared.default:
            continue
        for item in value if declared.kind == "list" else [value]:
            words += [declared.flag] if declared.kind == "switch" else [declared.flag, str(item)]
    return words


@dataclass(frozen=True, kw_only=True)
class Seeded(Options):
    """Base of every generator's options."""

    # The upper bound is the largest whole number that survives JSON in a browser.
    seed: int = option(0, "the same seed gives the same text everywhere", span=(0, 2**53 - 1))
