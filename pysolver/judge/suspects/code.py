"""A source file as tokens, and a change to one of its lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from pygments import token

from pysolver.judge.runs import Program

Kind = Literal["name", "keyword", "number", "string", "sign"]
_SIGN = re.compile(r"(?:<<|>>|\*\*|//|[-+*/%&|^<>=!:])=|<<|>>|\*\*|//|&&|\|\||\+\+|--|->|::|\S")
_DEFINE = re.compile(r"^([ \t]*)#[ \t]*define\b", re.MULTILINE)
_OPENERS = {")": "(", "]": "[", "}": "{"}


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Edit:
    file: str
    line: int
    start: int
    end: int
    text: str
    """What takes the place of the file's characters from `start` to `end`."""
    slip: str
    """The kind of slip that it would mend."""
    likelihood: float

    def apply(self, source: str, offset: int = 0) -> str:
        """`source` may be a part of the file that begins at `offset`."""
        return source[: self.start - offset] + self.text + source[self.end - offset :]

    def program(self, original: Program) -> Program:
        return replace(original, files={**original.files, self.file: self.apply(original.files[self.file])})

    def new_line(self, source: str) -> str:
        start = source.rfind("\n", 0, self.start) + 1
        return self.apply(source[start:].partition("\n")[0], start).rstrip("\r")


class Code:
    """Python, C or C++ without its comments. Of C's directives, only the `#define`s are kept."""

    def __init__(self, file: str, source: str, *, is_python: bool) -> None:
        self.file, self.source, self.is_python = file, source, is_python
        self._starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self.macro_lines = set() if is_python else {self.line_at(m.start()) for m in _DEFINE.finditer(source)}
        self.tokens = [*self._tokens()]
        self.partner: dict[int, int] = {}
        """For the place of a bracket among the tokens, that of its other half."""
        opened: list[int] = []
        for place, each in enumerate(self.tokens):
            if each.kind == "sign" and each.text in _OPENERS.values():
                opened.append(place)
            elif each.kind == "sign" and opened and self.tokens[opened[-1]].text == _OPENERS.get(each.text):
                self.partner[place], self.partner[opened[-1]] = opened[-1], place
                opened.pop()

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def word(self, place: int) -> str:
        return self.tokens[place].text if 0 <= place < len(self.tokens) else ""

    def text(self, first: int, last: int) -> str:
        return self.source[self.tokens[first].start : self.tokens[last].end]

    def indent(self, line: int) -> str:
        text = self.source[self._starts[line - 1] : self._starts[line - 1] + 200]
        return text[: len(text) - len(text.lstrip(" \t"))]

    def edit(self, first: int, last: int, text: str, slip: str, likelihood: float) -> Edit:
        start, end = self.tokens[first], self.tokens[last]
        return Edit(self.file, start.line, start.start, end.end, text, slip, likelihood)

    def operand_end(self, first: int) -> int | None:
        """The last token of a value such as `a[i].size()` that starts here and ends on the same line."""
        if not 0 <= first < len(self.tokens) or self.word(first - 1) in (".", "->", "::"):
            return None
        last = first
        if self.word(first) == "(" or (self.word(first) == "[" and self.is_python):
            if self.ends_value(first - 1) and self.tokens[first - 1].line == self.tokens[first].line:
                return None
            last = self.partner.get(first, first)
        elif self.tokens[first].kind not in ("name", "number", "string"):
            return None
        while last + 2 < len(self.tokens) and self.tokens[last + 1].line == self.tokens[first].line:
            if self.word(last + 1) in (".", "->", "::"):
                last += 2
            elif self.word(last + 1) in ("(", "[") and last + 1 in self.partner:
                last = self.partner[last + 1]
            else:
                break
        return last if self.tokens[last].line == self.tokens[first].line else None

    def ends_value(self, place: int) -> bool:
        return place >= 0 and (
            self.tokens[place].kind in ("name", "number", "string") or self.word(place) in (")", "]")
        )

    def _tokens(self) -> Iterator[Token]:
        from pygments.lexers import get_lexer_by_name  # Here, since a right program never needs it.

        lexer = get_lexer_by_name("python" if self.is_python else "cpp")
        # The lexer would take a whole macro for one comment.
        text = self.source if self.is_python else _DEFINE.sub(lambda m: " " * len(m[0]), self.source)
        pieces = lexer.get_tokens_unprocessed(text.replace("\r", " ") + "\n")
        start = 0
        for kind, group in groupby(pieces, lambda piece: _kind(piece[1])):
            joined = "".join(piece[2] for piece in group)
            if kind:
                for match in _SIGN.finditer(joined) if kind == "sign" else re.finditer(r"(?s).+", joined):
                    yield Token(kind, match[0], start + match.start(), self.line_at(start + match.start()))
            start += len(joined)


def _kind(kind: token._TokenType) -> Kind | None:
    kinds: dict[token._TokenType, Kind | None] = {
        token.String.Doc: None,
        token.String: "string",
        token.Number: "number",
        token.Keyword: "keyword",
        token.Operator.Word: "keyword",
        token.Name: "name",
        token.Operator: "sign",
        token.Punctuation: "sign",
    }
    return next((ours for theirs, ours in kinds.items() if token.is_token_subtype(kind, theirs)), None)
