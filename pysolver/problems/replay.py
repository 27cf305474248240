"""Running a Python generator again with smaller choices. What comes out is still the generator's own.

A choice is a number that it drew from `random`, with the site in its code that drew it. Each site has its
own queue, so a lower count just leaves the last values unused and shifts nothing else.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from itertools import product

from pysolver.judge.runs import Program
from pysolver.problems.pieces import LEVELS, pieces

REQUEST, RECORD = "gridwalk-request.json", "gridwalk-choices.json"
Choices = list[tuple[str, int]]

_MAIN = "gridwalk_replay.py"
_MOST_SINGLES = 300
_MIDDLES = (-2, -1, -3)
"""As choices, these stand for the middle of the range, one above it, and one below."""


def replayer(generator: Program) -> Program:
    script = files(__package__).joinpath("replay_script.py").read_text("utf-8")
    return replace(generator, files={**generator.files, _MAIN: script}, main=_MAIN)


def recording(generator: Program) -> str:
    """The request that leaves every choice to the generator's own seed."""
    return json.dumps({"main": generator.main})


def requests(generator: Program, choices: Choices, *, has_negatives: bool) -> Iterator[str]:
    """Replays that may give a smaller input, the boldest first."""

    def request(kept: Choices, seed: int = 0, caps: dict[str, int] | None = None) -> str:
        most = 2000 + 2 * len(choices)
        return json.dumps(
            {"main": generator.main, "choices": kept, "seed": seed, "caps": caps or {}, "most": most}
        )

    counts = Counter(site for site, _ in choices)
    # Sizes are drawn less often than what they count. Most mistakes show on some tiny input or other.
    rare = [site for site, count in counts.items() if 2 * count <= max(counts.values())]
    for cap, seed in product((1, 2, 3, 4, 6, 9, 20, 60), range(8)):
        if len(choices) > cap + 2:
            yield request([], seed, {"": cap} if seed % 2 else dict.fromkeys(rare, cap))
    yield from map(request, _simpler(choices, counts))
    if has_negatives:
        yield from map(request, _centred(choices, counts))


def _centred(choices: Choices, counts: Counter[str]) -> Iterator[Choices]:
    """In a range such as -100 to 100, the plain numbers are in the middle."""
    for middle, level, site in product(_MIDDLES, LEVELS, counts):
        rounds = [place for place, (at, _) in enumerate(choices) if at == site]
        for piece in pieces(len(rounds), level):
            chosen = set(rounds[piece.start : piece.stop])
            yield [(at, middle if place in chosen else value) for place, (at, value) in enumerate(choices)]


def _simpler(choices: Choices, counts: Counter[str]) -> Iterator[Choices]:
    places = sorted(range(len(choices)), key=lambda place: counts[choices[place][0]])[:_MOST_SINGLES]
    for place in places[:4]:
        yield from _lowered(choices, place)
    for level, (site, _) in product(LEVELS, counts.most_common()[::-1]):
        rounds = [place for place, (at, _) in enumerate(choices) if at == site]
        for piece in pieces(len(rounds), level) if len(rounds) > 1 else ():
            yield from _without(choices, counts, site, rounds, piece)
    for site, divisor in product(counts, (2**64, 1000, 10, 2)):
        yield [(at, value // divisor if at == site else value) for at, value in choices]
    for place in places:
        yield from _lowered(choices, place)


def _without(
    choices: Choices, counts: Counter[str], site: str, rounds: list[int], piece: range
) -> Iterator[Choices]:
    """Cuts some rounds of a loop, and lowers by as many one of the earlier choices that may count them."""
    start = rounds[piece.start]
    stop = rounds[piece.stop] if piece.stop < len(rounds) else len(choices)
    kept = [
        (at, v) for n, (at, v) in enumerate(choices) if not start <= n < stop or counts[at] < counts[site]
    ]
    earlier = [place for place in range(start) if counts[choices[place][0]] < counts[site]]
    for place in earlier[::-1][:3]:
        if (value := choices[place][1]) >= len(piece):
            yield [*kept[:place], (choices[place][0], value - len(piece)), *kept[place + 1 :]]


def _lowered(choices: Choices, place: int) -> Iterator[Choices]:
    site, value = choices[place]
    # Steps of one would creep down from a huge number.
    for lower in sorted({0, 1, value // 10, value // 2, value - 1 if value < 40 else value * 3 // 4}):
        if 0 <= lower < value:
            yield [*choices[:place], (site, lower), *choices[place + 1 :]]
