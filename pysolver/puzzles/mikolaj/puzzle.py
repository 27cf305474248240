from pysolver.core.options import Options
from pysolver.puzzles.mikolaj.generator import Recipe, generate
from pysolver.puzzles.mikolaj.page import MikolajPage
from pysolver.puzzles.mikolaj.reader import recognises
from pysolver.puzzles.mikolaj.report import MikolajReport
from pysolver.puzzles.protocol import Puzzle

PUZZLE = Puzzle(
    name="mikolaj",
    title="Mikołaj",
    options=Options,
    recipe=Recipe,
    solve=lambda source, options, progress: MikolajReport(source),
    open_page=MikolajPage,
    generate=generate,
    recognises=recognises,
)
