"""Builds and runs programs as child processes. Not in the page."""
