"""The forms in which people keep grids. Each has a reader that finds where the rows stand, or declines."""
