"""What all six augmentations together add to the time of a training step."""

import statistics
import time
from itertools import pairwise

from tf1_scripts import augmentation
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.train.loop import train
from tf1_scripts.lab.train.measurements import Trained

OPTIONS = SampleOptions(steps=2000, evaluate_every=2000)


def milliseconds_a_step(arm: Arm) -> float:
    marks = [(time.perf_counter(), e.step) for e in train(arm, OPTIONS) if isinstance(e, Trained)]
    return statistics.median(1000 * (b[0] - a[0]) / (b[1] - a[1]) for a, b in pairwise(marks))


if __name__ == "__main__":
    arms = {arm.name: arm for arm in augmentation.arms(OPTIONS)}
    plain, augmented = (milliseconds_a_step(arms[name]) for name in ("none", "all"))
    print(f"{plain:.2f} ms a step, and {augmented:.2f} ms augmented: +{augmented / plain - 1:.0%}")
