"""What each word of a grid stands for."""

from collections.abc import Sequence
from contextlib import suppress

from pysolver.core.text import quoted
from pysolver.puzzles.grid.numbers import NotACostError, Number, parse

START, GOALS = "S", "DEG"
SYMBOLS: dict[str, int | None] = {
    **dict.fromkeys(["#", "X", "inf", "Inf"]),
    ".": 1,
    **dict.fromkeys(START + GOALS, 0),
}
"""A symbol's cost; None for a wall."""
MAP_SYMBOLS: dict[str, int | None] = {**dict.fromkeys("@OTW"), **dict.fromkeys(".GS", 1)}
_WALL_HINT = "if it is a wall, name it with --wall"
_REMEMBERED_WORDS = 1 << 16


class Legend(dict[str, int]):
    """Each word's cost times 10 ** `decimals`, worked out when the word is first met.

    A word with more decimals than any before raises `decimals`, which outdates the costs given so far.
    """

    def __init__(self, is_map: bool, mark: str, walls: Sequence[str]) -> None:
        self._is_map, self._mark = is_map, mark
        self._symbols = (MAP_SYMBOLS if is_map else SYMBOLS) | dict.fromkeys(wall.strip() for wall in walls)
        self._wall_numbers: set[Number | None] = set()
        for wall in walls:
            with suppress(NotACostError):  # Too long for a cost; it still matches as it is written.
                self._wall_numbers.add(parse(wall.strip(), "," if "," in wall else "."))
        self.decimals = 0
        self.walls: set[str] = set()
        """The words met so far that are walls."""

    def __missing__(self, word: str) -> int:
        digits, decimals = self._number(word)
        if decimals > self.decimals or len(self) > _REMEMBERED_WORDS:
            self.decimals = max(decimals, self.decimals)
            self.clear()
        cost: int = digits * 10 ** (self.decimals - decimals)
        self[word] = cost
        return cost

    def _number(self, word: str) -> Number:
        if word in self._symbols:
            if (cost := self._symbols[word]) is not None:
                return cost, 0
        elif self._is_map:
            raise NotACostError(f"{quoted(word)} is not one of a Moving AI map's symbols, . G S @ O T W")
        elif (number := parse(word, self._mark)) is None:
            raise NotACostError(self._complaint(word))
        elif number not in self._wall_numbers:
            if number[0] < 0:
                raise NotACostError(f"a cost cannot be negative, and this is {quoted(word)}; {_WALL_HINT}")
            return number
        self.walls.add(word)
        return 0, 0

    def _complaint(self, word: str) -> str:
        if not word.strip():
            return "it is empty; write a cost, '.' for floor or '#' for a wall"
        if "[" in word or "]" in word:
            return f"{quoted(word)} has a bracket; remove the brackets, and give each row a line"
        with suppress(NotACostError):
            if parse(word, ".,".replace(self._mark, "")):
                return f"{quoted(word)} does not fit the decimal mark, which is {self._mark!r}; see --decimal"
        return f"{quoted(word)} is not a cost or one of # X . S D E G; {_WALL_HINT}"
