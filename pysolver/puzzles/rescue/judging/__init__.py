from pysolver.puzzles.judged import Judging
from pysolver.puzzles.rescue.judging.checker import check
from pysolver.puzzles.rescue.judging.inputs import RescuePlan, caveat, corners, draw, extremes
from pysolver.puzzles.rescue.judging.mistaken_outputs import Mission, erratic, imitate, resembles
from pysolver.puzzles.rescue.judging.mistakes import CATALOGUE
from pysolver.puzzles.rescue.judging.shrinking import smaller
from pysolver.puzzles.rescue.model import Readings
from pysolver.puzzles.rescue.reader import read
from pysolver.puzzles.rescue.writer import input_text

JUDGING: Judging[Mission, Readings, RescuePlan] = Judging(
    plan=RescuePlan,
    read=lambda source: Mission(read(source).levels),
    write=lambda mission: input_text(mission.levels),
    check=lambda mission, readings, output: check(mission.levels, readings, output),
    corners=corners,
    draw=draw,
    extremes=extremes,
    caveat=caveat,
    smaller=smaller,
    mistakes=CATALOGUE,
    imitate=imitate,
    resembles=resembles,
    erratic=erratic,
)
