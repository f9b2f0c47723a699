"""The time of one training step, apart from start-up and compiling."""

import statistics
import time
from itertools import pairwise

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Trained


def milliseconds_a_step(arm: Arm, options: Options) -> float:
    marks = [(time.perf_counter(), e.step) for e in train(arm, options) if isinstance(e, Trained)]
    return 1000 * statistics.median((t2 - t1) / (s2 - s1) for (t1, s1), (t2, s2) in pairwise(marks))
