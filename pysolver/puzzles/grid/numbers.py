"""Costs as people write them, held exactly as whole numbers with a count of decimals."""

import re
from math import isqrt

from pysolver.core.text import quoted
from pysolver.puzzles.grid.model import MAX_DIGITS

_NUMBER = re.compile(r"([-+−–]?)(?=\.?[0-9])([0-9]*+)(?:\.([0-9]*+))?(?:[eE]([-+]?[0-9]{1,4}))?")
_GROUPED = re.compile(r"[-+−–]?[1-9][0-9]{0,2}(?:[, ][0-9]{3})++(?:\.[0-9]*+)?")
_SWAP_MARKS = str.maketrans(",.", ".,")
_ROOT_DECIMALS = 8

Number = tuple[int, int]
"""Digits and decimals: (25, 1) is 2.5. The digits end in 0 only if there are no decimals."""


class NotACostError(ValueError):
    """A word is written as a number, but cannot be used. The reader adds the place."""


def parse(word: str, mark: str = ".") -> Number | None:
    """None if the word is no number. `mark` is the decimal mark; the other one may group thousands."""
    whole, _, fraction = word.partition(mark)
    if (digits := whole + fraction).isdigit() and digits.isascii() and len(digits) <= MAX_DIGITS:
        fraction = fraction.rstrip("0")
        return int(whole + fraction or 0), len(fraction)
    return _parse_any(word, mark)


def _parse_any(word: str, mark: str) -> Number | None:
    """Also signs, exponents and grouped thousands, at a third of the speed."""
    plain = word if mark == "." else word.translate(_SWAP_MARKS)
    match = _NUMBER.fullmatch(plain)
    if not match and _GROUPED.fullmatch(plain):
        match = _NUMBER.fullmatch(plain.replace(",", "").replace(" ", ""))
    if not match:
        return None
    sign, whole, fraction, exponent = match.groups("")
    kept = (whole + fraction).rstrip("0")
    if not (digits := kept.lstrip("0")):
        return 0, 0
    decimals = len(kept) - len(whole) - int(exponent or 0)
    if decimals > MAX_DIGITS or len(digits) - decimals > MAX_DIGITS:
        side = "after" if decimals > MAX_DIGITS else "before"
        raise NotACostError(f"{quoted(word)} is past the limit of {MAX_DIGITS} digits {side} the point")
    value = int(digits) if sign in "+" else -int(digits)
    return (value, decimals) if decimals >= 0 else (value * 10**-decimals, 0)


def written(digits: int, decimals: int) -> str:
    whole, fraction = divmod(digits, 10**decimals)
    return f"{whole}.{fraction:0{decimals}}".rstrip("0") if fraction else str(whole)


def total(straight: int, slanted: int, decimals: int) -> str:
    """`straight + √2 × slanted`: exact if nothing is slanted, else rounded to 8 more decimals."""
    unit = 10**_ROOT_DECIMALS
    root = (isqrt(8 * (slanted * unit) ** 2) + 1) // 2
    return written(straight * unit + root, decimals + _ROOT_DECIMALS)
