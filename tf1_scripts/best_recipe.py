"""How far do the remedies go together? (Ours: the articles stop at about 89.5%.)

    python tf1_scripts/best_recipe.py [--samples 55000]

Article B's network and its 1,000 labelled images, with no other training data, reach about 98.8%.
Distortion does most of the work; Adam on a falling rate, weight decay, soft labels and averaging
do the rest.
"""

import math
from dataclasses import dataclass

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.model import distortions
from tf1_scripts.lab.model.relu_network import network
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run

# Lengths are shares of the image's side.
DISTORTIONS = (
    distortions.scaling(0.2),
    distortions.shear(0.3),
    distortions.rotation(degrees=10),
    distortions.translation(1 / 28),
    distortions.elastic(1.3 / 28, knots=4),
    distortions.elastic(0.7 / 28, knots=7),
)
SMOOTHING = 0.2
MANY = 10_000  # with more images than this, train for longer and restrain the network less


@dataclass(frozen=True, kw_only=True)
class Options(SampleOptions):
    learning_rate: float = 0.002
    steps: int = 0
    """Training steps; 0 means 40,000, or 100,000 for more than 10,000 samples."""
    evaluate_every: int = 2000

    def __post_init__(self) -> None:
        if self.steps == 0:
            object.__setattr__(self, "steps", 100_000 if self.samples > MANY else 40_000)


def with_another_pen(pixels: tf.Tensor, context: Context) -> tf.Tensor:
    """Thickens or thins each digit's strokes, and sharpens the edges that resampling blurred."""
    one_an_image = [pixels.shape[0]] + [1] * (pixels.shape.rank - 1)
    weight = tf.exp(3 * context.uniform(one_an_image, "pen") - 1.5)
    inked = weight * pixels / (1 + (weight - 1) * pixels)  # 0 and 1 stay; the greys move
    return tf.clip_by_value(0.5 + 1.3 * (inked - 0.5), 0, 1)


def as_by_another_hand(
    pixels: tf.Tensor, context: Context, strength: tf.Tensor | float = 1.0
) -> tf.Tensor:
    return with_another_pen(distortions.distort(pixels, context, DISTORTIONS, strength), context)


def share_done(steps: int) -> tf.Tensor:
    return tf.cast(tf.train.get_global_step(), tf.float32) / steps


def cosine(steps: int) -> tf.Tensor:
    """Falls from 1 at the first step to 0 at the last."""
    return (1 + tf.cos(math.pi * share_done(steps))) / 2


def smoothed_cross_entropy(
    logits: tf.Tensor, labels: tf.Tensor, share: float = SMOOTHING
) -> tf.Tensor:
    """Aims a little short of certainty, so that the logits have no reason to grow for ever."""
    classes = logits.shape[1]
    targets = (1 - share) * tf.one_hot(labels, classes) + share / classes
    return -tf.reduce_sum(targets * tf.nn.log_softmax(logits), axis=1)


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    weight_decay, easing = (0.1, 0.4) if options.samples > MANY else (0.3, 0.0)

    def rate() -> tf.Tensor:
        return options.learning_rate * cosine(options.steps)

    def augment(pixels: tf.Tensor, context: Context) -> tf.Tensor:
        return as_by_another_hand(pixels, context, 1 - easing * share_done(options.steps) ** 2)

    return [
        Arm(
            "recipe",
            network,
            tf.train.AdamOptimizer(rate),
            train=images.sample(mnist.train, options.samples, options.seed),
            test=mnist.test,
            augment=augment,
            training_losses=smoothed_cross_entropy,
            shrink=lambda matrix: matrix * (1 - weight_decay * rate()),
            averaging=0.999,
        )
    ]


if __name__ == "__main__":
    run(Options, arms)
