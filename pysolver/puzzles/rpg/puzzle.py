from pysolver.puzzles.protocol import Puzzle
from pysolver.puzzles.rpg.generator import Recipe, generate
from pysolver.puzzles.rpg.model import Printing
from pysolver.puzzles.rpg.page.queries import RpgPage
from pysolver.puzzles.rpg.reader import recognises
from pysolver.puzzles.rpg.report import RpgReport

PUZZLE = Puzzle(
    name="rpg",
    title="RPG Extreme",
    options=Printing,
    recipe=Recipe,
    solve=RpgReport,
    open_page=RpgPage,
    generate=generate,
    recognises=recognises,
)
