"""A program's output as claims, one for each agent. Any white space may part the words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from pysolver.core.errors import InputError
from pysolver.core.text import Span, clean, error_at, filled_lines, quoted

_NUMBER = re.compile(r"[-+]?[0-9]{1,40}")
_MOVES = re.compile(r"[NESW]+")
_WORD = re.compile(r"\S+")

_ADVICE = (
    (r"[-+]?\d+\.\d*(e[-+]?\d+)?|[-+]?\d+e[-+]?\d+|inf|nan", "print it as a whole number, in digits"),
    (r"[nesw]+", "the moves are capital letters"),
    (r"[UDLR]+", "the moves are N, E, S and W, with N up on the printed grid"),
    (r"[NESW]+\d+|\d+[NESW]+", "a space or a line end is missing"),
    (r"\W*[NESW](\W+[NESW])*\W*", "the moves are written with nothing between or around them"),
)


@dataclass(frozen=True, slots=True)
class Claim:
    """What the output says of one agent: `time` is K, `cells` is S and `moves` is MAP."""

    time: int
    cells: int
    moves: str


@dataclass(frozen=True)
class Answer:
    claims: tuple[Claim, ...]
    stacked: bool
    """Whether K stands on a line of its own."""
    flaw: InputError | None
    """Why the reading stopped before the end of the output."""


def read_answer(output: str | bytes, most: int) -> Answer:
    """Reads no more than `most` claims. Never raises."""
    claims: list[Claim] = []
    stacked = False
    try:
        text = clean(output)
        stacked = any(_NUMBER.fullmatch(line.text) for line in islice(filled_lines(text), 1))
        for claim in islice(_claims(text), most):
            claims.append(claim)
    except InputError as flaw:
        return Answer(tuple(claims), stacked, flaw)
    return Answer(tuple(claims), stacked, None)


def _claims(text: str) -> Iterator[Claim]:
    """MAP may be missing, but it is never a number, so the words fall into claims in one way only."""
    words = (Span(word[0], word.start()) for word in _WORD.finditer(text))
    word = next(words, None)
    while word is not None:
        time, second = _number(text, word, "K, a whole number,"), next(words, None)
        if second is None:
            raise error_at(text, word.end, "the output ends after a K; each agent needs K, S and MAP")
        cells, moves, word = _number(text, second, "S, a whole number,"), "", next(words, None)
        if word and _MOVES.fullmatch(word.text):
            moves, word = word.text, next(words, None)
        elif word and not _NUMBER.fullmatch(word.text):
            raise _unexpected(text, word, "MAP, of the letters N, E, S and W,")
        yield Claim(time, cells, moves)


def _number(text: str, word: Span, wanted: str) -> int:
    if not _NUMBER.fullmatch(word.text):
        raise _unexpected(text, word, wanted)
    return int(word.text)


def _unexpected(text: str, word: Span, wanted: str) -> InputError:
    if _MOVES.fullmatch(word.text):
        advice = "each agent has K, then S, then all the moves with nothing between them"
    else:
        fitting = (advice for pattern, advice in _ADVICE if re.fullmatch(pattern, word.text[:200]))
        advice = next(fitting, "print only the answer, and send prompts and debugging to standard error")
    return error_at(text, word.start, f"expected {wanted} but found {quoted(word.text)}; {advice}")
