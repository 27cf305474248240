"""Edits made on the board, as changes to the text. What an edit does not touch stays as it was typed."""

from collections.abc import Iterable

from pysolver.core.errors import InputError
from pysolver.puzzles.mikolaj.model import KINDS, SNOW
from pysolver.puzzles.mikolaj.presents import complaint, share
from pysolver.puzzles.mikolaj.reader import ELLIPSIS, Script

_SYMBOLS: dict[str, str] = {kind: symbol for symbol, kind in KINDS.items()}


def place(script: Script, fields: Iterable[int], kind: str) -> str:
    """Refuses what would make the scene invalid, because an invalid scene has no board to edit."""
    scene = script.scene
    symbols = {field: _SYMBOLS[kind] for field in fields if not scene.on_border(field)}
    if not symbols:
        raise InputError("nobody can stand on the border")
    changed = scene.with_symbols(symbols)
    if (sharing := share(changed)).crowded:
        raise InputError(f"with one more child there, {complaint(changed, sharing)}")
    return _rewritten(script, symbols)


def remove(script: Script, fields: Iterable[int]) -> str:
    return _rewritten(script, dict.fromkeys(fields, SNOW))


def _rewritten(script: Script, symbols: dict[int, str]) -> str:
    offsets, pieces = script.offsets, list(script.text)
    capitals = script.text.isupper()
    for field, symbol in symbols.items():
        if symbol == script.scene.fields[field]:
            continue
        offset, typed = offsets[field], symbol.upper() if capitals else symbol
        # An ellipsis stands for three fields, and has to be spelled out before one of them can change.
        spelled = pieces[offset].replace(ELLIPSIS, 3 * SNOW)
        within = offsets[max(0, field - 2) : field].count(offset)
        pieces[offset] = spelled[:within] + typed + spelled[within + 1 :]
    return "".join(pieces)
