import json
from dataclasses import dataclass
from typing import Literal

import pytest

from pysolver import InputError
from pysolver.core.jsonstream import json_pieces
from pysolver.core.options import Options, as_flags, build, option


@dataclass(frozen=True, kw_only=True)
class Sample(Options):
    loud: bool = option(False, "")
    way: Literal["up", "down"] = option("up", "")
    size: int = option(3, "", span=(1, 5))
    from_: str | None = option(None, "")
    via: tuple[str, ...] = option((), "")


def test_options_become_flags_again():
    options = build(Sample, {"loud": True, "size": 5, "from_": "1,2", "via": ["a", "b"], "way": "up"})
    assert " ".join(as_flags(options)) == "--loud --size 5 --from 1,2 --via a --via b"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"loud": 1}, "--loud must be true or false"),
        ({"way": "left"}, "--way must be one of up, down"),
        ({"size": 6}, "--size must be from 1 to 5"),
        ({"size": True}, "--size must be a whole number"),
        ({"from_": 3}, "--from must be text"),
        ({"via": [1]}, "--via must be a tuple of texts"),
        ({"colour": 1}, "there is no option 'colour'"),
    ],
)
def test_a_bad_option_is_named(values, message):
    with pytest.raises(InputError) as caught:
        build(Sample, values)
    assert str(caught.value) == message


def test_streamed_json_is_json():
    value = {"a": 1, "b": iter([{"c": iter([])}, {"d": iter("x")}, None])}
    assert json.loads("".join(json_pieces(value))) == {"a": 1, "b": [{"c": []}, {"d": ["x"]}, None]}
