"""Where a file's statements, loops and variables are. It is a rough reading: every edit is tried anyway."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from pysolver.judge.suspects.code import Code

_TYPES = re.compile(
    "auto|bool|char|const|constexpr|double|float|int|long|short|signed|static|struct|class|enum|typedef|"
    r"unsigned|using|void|register|\w+_t|__int\d+"
)
_ASSIGNS = re.compile(r"(?:[-+*/%&|^:]|//|<<|>>|\*\*)?=")


@dataclass(frozen=True)
class Span:
    """From one token to another, both included."""

    first: int
    last: int

    def __contains__(self, place: int) -> bool:
        return self.first <= place <= self.last


class Outline:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.units: list[Span] = []
        """Of C's functions, the parts that can be put in braces. A declaration's runs to its block's end."""
        self.simple: list[Span] = []
        """Statements that hold no other, and in C declare nothing."""
        self.bodies: list[Span] = []
        """Of loops and functions, each from the `{` or `:` that opens it."""
        self.scopes: dict[str, list[Span]] = defaultdict(list)
        """Where each variable can be named, from the token that introduces it."""
        self.declared: set[int] = set()
        """The tokens that introduce a variable in C."""
        whole = Span(0, len(code.tokens) - 1)
        if code.is_python:
            self._python(whole)
        else:
            self._top(whole)

    def _python(self, whole: Span) -> None:
        code, lines, place = self.code, [], 0
        while place <= whole.last:
            first = place
            while place <= whole.last and code.tokens[place].line == code.tokens[max(first, place - 1)].line:
                place = max(place, code.partner.get(place, 0)) + 1
            lines.append((len(code.indent(code.tokens[first].line)), Span(first, place - 1)))
        functions = [(-1, whole)]
        for number, (depth, line) in enumerate(lines):
            functions = [function for function in functions if function[0] < depth]
            last = next((other.first - 1 for d, other in lines[number + 1 :] if d <= depth), whole.last)
            head = code.word(line.first)
            if head == "def":
                functions.append((depth, Span(line.first, last)))
            if head in ("def", "for", "while") and last > line.last:
                self.bodies.append(Span(line.last, last))
            elif code.tokens[line.first].kind == "name" or head in ("return", "break", "continue"):
                self.simple.append(line)
            for place in self._bound(line):
                self.scopes[code.word(place)].append(Span(place, functions[-1][1].last))

    def _bound(self, line: Span) -> list[int]:
        """The names to which a line of Python gives a value."""
        code, places = self.code, range(line.first, line.last + 1)
        assigned = max((p for p in places if _ASSIGNS.fullmatch(code.word(p))), default=-1)
        bound, listing = [], code.word(line.first) == "def"
        for place in places:
            listing = code.word(place) in ("for", "lambda") or (
                listing and code.word(place) not in ("in", ":")
            )
            is_target = place < assigned and code.word(place + 1) in (",", "=", ")", ":", ":=")
            is_plain = code.word(place - 1) not in (".", "def") and code.word(place + 1) != "("
            if code.tokens[place].kind == "name" and is_plain and (listing or is_target):
                bound.append(place)
        return bound

    def _top(self, span: Span) -> None:
        code, place, first = self.code, span.first, span.first
        while place <= span.last:
            word, end = code.word(place), code.partner.get(place, place)
            head = [code.word(p) for p in range(first, place)] if word == "{" else []
            if code.tokens[place].line in code.macro_lines:
                is_its_name = not place or code.tokens[place].line != code.tokens[place - 1].line
                if is_its_name and not code.source.startswith("(", code.tokens[place].end):
                    self._declare(place, span.last)
                first = max(place, end) + 1
            elif word == ";":
                self._declarators(first, place, span.last)
                first = place + 1
            elif ")" in head and ("=" not in head or "operator" in head) and end > place:
                opening = first + head.index("(") if "(" in head else place
                self._declarators(opening + 1, code.partner.get(opening, opening), end)
                self.bodies.append(Span(place, end))
                known = len(self.units)
                self._block(place, end)
                if "constexpr" in head:
                    del self.units[known:]
                first = end + 1
            elif {"struct", "class", "namespace"} & set(head) and "=" not in head:
                self._top(Span(place + 1, end - 1))
            place = max(place, end) + 1

    def _block(self, opening: int, closing: int) -> None:
        place = opening + 1
        while place < closing:
            place = self._statement(place, closing - 1) + 1

    def _statement(self, first: int, limit: int) -> int:
        """Its last token. `limit` is the last one of the block around it."""
        code, word = self.code, self.code.word(first)
        if first >= limit or code.tokens[first].line in code.macro_lines:
            return first
        if word == "{":
            self._block(first, last := code.partner.get(first, first))
            return last
        if word in ("case", "default") or code.word(first + 1) == ":":
            colon = next((p for p in range(first, limit) if code.word(p) == ":"), first)
            return self._statement(colon + 1, limit)
        opening = first + 1 + (code.word(first + 1) == "constexpr")
        closing = code.partner.get(opening, first) if code.word(opening) == "(" else first
        # A macro such as `REP(i, n)` stands where a `for` would.
        is_macro = first < closing < limit and (
            code.word(closing + 1) == "{" or code.tokens[closing + 1].kind in ("name", "keyword")
        )
        if word in ("if", "for", "while", "switch", "try", "do") or is_macro:
            last = self._statement(closing + 1, limit)
            while code.word(last + 1) == "catch":
                last = self._statement(code.partner.get(last + 2, last + 1) + 1, limit)
            if word == "if" and code.word(last + 1) == "else":
                last = self._statement(last + 2, limit)
            elif word == "do":
                last = code.partner.get(last + 2, last) + 1
            if word == "for" and self._declares(opening + 1):
                self._declarators(opening + 1, closing, last)
            elif code.tokens[first].kind == "name":
                self._declare(opening + 1, last)
            if word not in ("if", "switch", "try") and code.word(closing + 1) == "{":
                self.bodies.append(Span(closing + 1, last))
            self.units.append(Span(first, min(last, limit)))
            return last
        return self._plain(first, limit)

    def _plain(self, first: int, limit: int) -> int:
        code, last = self.code, first
        while last < limit and code.word(last) != ";":
            end = code.partner.get(last, last)
            if code.word(last) == "{" and any(code.word(p) == ";" for p in range(last, end)):
                closing = next((p for p in range(last, first, -1) if code.word(p) == ")"), first)
                self._declarators(code.partner.get(closing, closing) + 1, closing, end)
                self._block(last, end)
            last = max(last, end) + 1
        last = min(last, limit)
        if self._declares(first):
            self._declarators(first, last, limit)
            self.units.append(Span(first, limit))
        else:
            self.units.append(Span(first, last))
            self.simple.append(Span(first, last))
        return last

    def _declares(self, first: int) -> bool:
        code = self.code
        while code.word(first + 1) == "::":
            first += 2
        if _TYPES.fullmatch(code.word(first)):
            return True
        return first + 1 < len(code.tokens) and (
            code.tokens[first].kind == "name"
            and (code.tokens[first + 1].kind == "name" or code.word(first + 1) in ("<", "*", "&"))
        )

    def _declarators(self, first: int, last: int, until: int) -> None:
        code, place, angles, named = self.code, first, 0, False
        if code.word(first) in ("using", "typedef", "template"):
            return
        while place < last and code.word(place) != ";":
            word = code.word(place)
            if not named:
                angles += {"<": 1, ">": -1, ">>": -2}.get(word, 0)
            if word == "," and angles <= 0:
                named = False
            elif word == "[" and not named and code.word(place - 1) in ("auto", "&", "&&"):
                named = True
                for inner in range(place + 1, code.partner.get(place, place), 2):
                    self._declare(inner, until)
            elif not named and angles <= 0 and place > first and code.word(place + 1) in tuple("=,;[({:)"):
                named = self._declare(place, until)
            place = max(place, code.partner.get(place, 0)) + 1

    def _declare(self, place: int, until: int) -> bool:
        if is_name := place < len(self.code.tokens) and self.code.tokens[place].kind == "name":
            self.scopes[self.code.word(place)].append(Span(place, until))
            self.declared.add(place)
        return is_name

    def lines(self) -> list[Span]:
        places = groupby(range(len(self.code.tokens)), lambda place: self.code.tokens[place].line)
        return [Span(line[0], line[-1]) for _, group in places if (line := [*group])]
