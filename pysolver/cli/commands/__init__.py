"""One module for each command; `main` finds them by name."""
