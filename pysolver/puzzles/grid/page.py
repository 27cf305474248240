from pysolver.puzzles.grid.report import GridReport
from pysolver.puzzles.protocol import Json


class GridPage(GridReport):
    def summary(self) -> Json:
        return {}
