"""What all six augmentations together add to the time of a training step."""

from step_time import milliseconds_a_step

from tf1_scripts import augmentation
from tf1_scripts.lab.options import SampleOptions

OPTIONS = SampleOptions(steps=2000, evaluate_every=2000)


if __name__ == "__main__":
    arms = {arm.name: arm for arm in augmentation.arms(OPTIONS)}
    plain, augmented = (milliseconds_a_step(arms[name], OPTIONS) for name in ("none", "all"))
    print(f"{plain:.2f} ms a step, and {augmented:.2f} ms augmented: +{augmented / plain - 1:.0%}")
