from pysolver.puzzles.grid.generator import Recipe, generate
from pysolver.puzzles.grid.model import Query
from pysolver.puzzles.grid.page.queries import GridPage
from pysolver.puzzles.grid.reader import recognises
from pysolver.puzzles.grid.report import GridReport
from pysolver.puzzles.protocol import Puzzle

PUZZLE = Puzzle(
    name="grid",
    title="Any grid",
    options=Query,
    recipe=Recipe,
    solve=GridReport,
    open_page=GridPage,
    generate=generate,
    recognises=recognises,
)
