"""What the puzzles share: text, options, grids and searches. Not part of the public API."""
