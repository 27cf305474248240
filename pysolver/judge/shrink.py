"""From a failing input to one that a person can follow by hand."""

from itertools import islice

from pysolver.judge.trial import Examiner, Steps, Trial

_MOST_RUNS = 2500
_MOST_SECONDS = 40


def shrink(examiner: Examiner, failure: Trial) -> Steps[Trial]:
    """Takes every step after which the program still fails in the same way, until there is none.

    After a step it goes on from the same place in the list, since the bolder steps before that place
    have just been refused. They get another chance in the next round.
    """
    bench, best, place, stepped = examiner.bench, failure, 0, False
    examiner.begin("shrinking")
    while True:
        for case in islice(bench.judging.smaller(bench.plan, bench.options, best.case), place, None):
            if examiner.tired(_MOST_RUNS, _MOST_SECONDS):
                return (yield from _confirmed(examiner, best, failure))
            trial = yield from examiner.attempt(case)
            if trial.verdict == best.verdict and trial is not best and (failure.caveat or not trial.caveat):
                best, stepped = trial, True
                break
            place += 1
        else:
            if not stepped:
                return (yield from _confirmed(examiner, best, failure))
            place, stepped = 0, False


def _confirmed(examiner: Examiner, best: Trial, original: Trial) -> Steps[Trial]:
    """Shrinking is impatient, so a time-out counts only once it has happened under the full limit."""
    if best.verdict != "timeout" or best is original:
        return best
    again = yield from examiner.repeat(best)
    return again if again.verdict == "timeout" else original
