"""One folder for each puzzle. A folder's `__init__` is its public API."""
