from pysolver.puzzles.protocol import Puzzle
from pysolver.puzzles.rescue.generator import Recipe, generate
from pysolver.puzzles.rescue.model import Readings
from pysolver.puzzles.rescue.page.queries import RescuePage
from pysolver.puzzles.rescue.reader import recognises
from pysolver.puzzles.rescue.report import RescueReport

PUZZLE = Puzzle(
    name="rescue",
    title="Rescue Mission",
    options=Readings,
    recipe=Recipe,
    solve=RescueReport,
    open_page=RescuePage,
    generate=generate,
    recognises=recognises,
)
