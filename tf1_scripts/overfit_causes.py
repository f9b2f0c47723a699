"""What causes overfitting? Article A names three things; here each meets a control.

    python tf1_scripts/overfit_causes.py

Too little data: the gap shrinks as the sample grows. Noise: the network learns wrong labels by
heart, and the test set pays. A biased sample: trained on one background, it fails on another.

After Zhang et al. (2017), one more arm has wholly random labels. The network learns those too, and
does no better than a guess on the test set: a perfect train accuracy proves nothing.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.model.relu_network import network
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run
from tf1_scripts.lab.train.seeds import generator


def with_random_labels(examples: Examples, seed: int) -> Examples:
    chance = generator(seed, "random labels")
    labels = chance.integers(0, examples.outputs, len(examples), dtype=np.int32)
    return replace(examples, targets=labels, origin=f"{examples.origin}, labelled at random")


def on_background(examples: Examples, name: str, seed: int, *, varied: bool = False) -> Examples:
    """Lays the images over blocks of grey: one pattern for all, or if `varied` one each."""
    count, rows, columns, *colours = examples.inputs.shape
    shape = (count if varied else 1, rows // 4 + 1, columns // 4 + 1, *colours)
    blocks = generator(seed, name).integers(0, 128, shape, dtype=np.uint8)
    background = blocks.repeat(4, axis=1).repeat(4, axis=2)[:, :rows, :columns]
    inputs = np.maximum(examples.inputs, background)
    return replace(examples, inputs=inputs, origin=f"{examples.origin} on {name}")


def arms(options: SampleOptions) -> list[Arm]:
    mnist, seed = images.load_for(options), options.seed
    sample = images.sample(mnist.train, options.samples, seed)
    adagrad = tf.train.AdagradOptimizer(options.learning_rate)
    arm = partial(Arm, network=network, optimizer=adagrad, test=mnist.test)

    counts = [count for count in (100, 500, 5000) if count < len(mnist.train)] + [len(mnist.train)]
    too_little = [
        arm(
            f"samples_{count}",
            train=images.sample(mnist.train, count, seed),
            point=Point("training images", count),
        )
        for count in counts
    ]
    noisy = [
        arm(
            f"noise_{percent}",
            train=images.with_wrong_labels(sample, percent / 100, seed),
            point=Point("wrong labels (%)", percent),
        )
        for percent in (0, 20, 40)
    ]
    at_random = arm(
        "random_labels",
        train=with_random_labels(sample, seed),
        point=Point(
            "wrong labels (%)", round(100 - 100 / sample.outputs)
        ),  # some are right by luck
    )
    elsewhere = on_background(mnist.test, "background B", seed)
    at_home = {"background_a": on_background(mnist.test, "background A", seed)}
    backgrounds = {
        "varied": on_background(sample, "varied backgrounds", seed, varied=True),
        "one": on_background(sample, "background A", seed),
    }
    biased = [
        arm(
            f"background_{name}",
            train=train,
            test=elsewhere,
            other_sets=at_home,
            point=Point("backgrounds in training", name),
        )
        for name, train in backgrounds.items()
    ]
    return [*too_little, *noisy, at_random, *biased]


if __name__ == "__main__":
    run(SampleOptions, arms)
