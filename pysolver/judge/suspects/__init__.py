"""From a failing input to the line that may cause it. docs/suspects.md has the method."""

from pysolver.judge.suspects.search import SEARCH_SECONDS, Suspect, suspects

__all__ = ["SEARCH_SECONDS", "Suspect", "suspects"]
