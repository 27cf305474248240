"""What the page is told about all the fastest routes, in any puzzle that has routes."""

from typing import TypedDict

from pysolver.core.search.ties import Ties

_MOST_DIGITS = 15


class ShownTies(TypedDict):
    cells: bytes
    """Row by row: 1 where some fastest route passes."""
    cellCount: int
    routes: float
    """Times ten to `power`. If they are endless, the number of those with the fewest moves."""
    power: int
    """0 while the number is exact."""
    areEndless: bool


def shown_ties(ties: Ties) -> ShownTies:
    is_exact = ties.routes.adjusted() < _MOST_DIGITS
    digits, _, power = format(ties.routes, "f" if is_exact else ".2e").partition("e")
    return {
        "cells": ties.cells,
        "cellCount": ties.cells.count(1),
        "routes": float(digits),
        "power": int(power or 0),
        "areEndless": ties.are_endless,
    }
