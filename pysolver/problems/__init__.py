"""A user's own problem: a folder or a zip, read as a Problem. docs/problems.md has the formats."""
