"""JSON written piece by piece, so that a million agents or turns never sit in memory at once."""

import json
from collections.abc import Iterator


def json_pieces(value: object) -> Iterator[str]:
    """Like `json.dumps`, but an iterator, alone or as a value of a dict, is streamed as a list."""
    if isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield ",\n" if index else ""
            yield from json_pieces(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(item, Iterator) for item in value.values()):
        for index, (key, item) in enumerate(value.items()):
            yield f"{', ' if index else '{'}{json.dumps(key)}: "
            yield from json_pieces(item)
        yield "}"
    else:
        yield json.dumps(value)
