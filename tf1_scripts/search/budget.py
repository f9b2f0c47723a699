"""How long the search's runs may be, so that the whole takes at most twenty of the script's."""

import time
from typing import NamedTuple

from tf1_scripts.search import choosing, remedies
from tf1_scripts.search.subject import Subject

TIMES_THE_SCRIPT = 17  # the rest is for a wrong guess
SEEDS = 3
FEWEST_STEPS = 200
_START_SECONDS = 3  # of any TensorFlow program
# Of one core. They need only be roughly right, since the search times its own first round.
_SECONDS_A_TRIAL, _SECONDS_A_SHAPE, _SECONDS_A_PIXEL = 0.25, 2.2, 1e-8
_SHAPES = 10


class Budget(NamedTuple):
    steps: int  # of each run of the search
    deadline: float  # of the search, by time.monotonic()


def plan(
    subject: Subject, seconds_a_step: float, cores: int, started: float, minutes: float
) -> Budget:
    own = subject.seconds or _START_SECONDS + seconds_a_step * subject.steps
    left = started + TIMES_THE_SCRIPT * own - time.monotonic()
    pixels = subject.batch_size * subject.arm.train.inputs[0].size if subject.picture else 0
    strengths = remedies.strengths(subject)

    def seconds(runs: float, steps: int) -> float:
        a_step = seconds_a_step + _SECONDS_A_PIXEL * pixels
        return runs * (_SECONDS_A_TRIAL + steps * a_step) / cores

    def allowed(steps: int) -> float:
        afterwards = seconds(SEEDS, max(subject.steps, choosing.LONGER * steps))
        return min(left - afterwards - seconds(3 * SEEDS, steps), 60 * minutes)

    def needed(steps: int) -> float:
        runs = len(strengths) + 2 * choosing.TRIALS_A_FOLD - choosing.MOST_KEPT
        return seconds(runs, steps) + _SHAPES * _SECONDS_A_SHAPE / cores

    steps = subject.steps
    while steps > FEWEST_STEPS and needed(steps) > allowed(steps):
        steps = max(FEWEST_STEPS, int(float(f"{0.85 * steps:.2g}")))
    return Budget(steps, time.monotonic() + allowed(steps))
