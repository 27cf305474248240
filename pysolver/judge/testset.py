"""The seeded inputs that every program is tried on, and the same as files."""

from collections.abc import Iterator
from typing import Any

from pysolver.core.dice import Dice
from pysolver.judge.trial import Bench


class TestSet:
    """Corner cases, then generated inputs of growing size, then extremes."""

    __test__ = False  # Tells pytest that the name is a coincidence.

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.corners = list(bench.judging.corners(bench.plan, bench.options))
        self.extremes = list(bench.judging.extremes(bench.plan, bench.options))

    def __len__(self) -> int:
        return len(self.corners) + self._bench.plan.cases + len(self.extremes)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        yield from (("corner", case) for case in self.corners)
        yield from (("random", case) for case in drawn(self._bench, self._bench.plan.cases))
        yield from (("extreme", case) for case in self.extremes)

    def files(self) -> Iterator[tuple[str, str]]:
        """Names and texts: each input as `.in`, and a right answer as `.ans`."""
        digits = max(3, len(str(len(self))))
        for number, (kind, case) in enumerate(self, 1):
            stem = f"{number:0{digits}}-{kind}"
            yield f"{stem}.in", self._bench.judging.write(case)
            yield f"{stem}.ans", right_answer(self._bench, case)


def drawn(bench: Bench, count: int, *, series: int = 0, largest: float = 1) -> Iterator[Any]:
    """Generated inputs of growing size. Each series is another sequence from the same seed."""
    dice = Dice(bench.plan.seed + (series << 53))
    for number in range(1, count + 1):
        yield bench.judging.draw(bench.plan, bench.options, dice, largest * number / count)


def right_answer(bench: Bench, case: object) -> str:
    answer = bench.judging.imitate(case, bench.options, frozenset())
    if answer is None:
        raise RuntimeError("the puzzle gives no answer to one of its own inputs")
    return answer
