"""Does dropout matter when there is plenty of data? Fashion-MNIST, all 60,000. (Article D)

    python tf1_scripts/fashion_dropout.py

Four pairs of rates for the two hidden layers. The gap is only about two points to begin with. At
this learning rate one epoch differs from the next by more than the arms do, so compare their "late
accuracy": the mean test accuracy of the last five epochs. The dropout is written from scratch, in
lab/layers.py.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.data import fashion
from tf1_scripts.lab.layers import dense, dropout
from tf1_scripts.lab.options import EpochOptions, ValidationOptions
from tf1_scripts.lab.run import run

RATES = ((0.0, 0.0), (0.2, 0.2), (0.2, 0.5), (0.5, 0.5))


@dataclass(frozen=True, kw_only=True)
class Options(ValidationOptions, EpochOptions):
    learning_rate: float = 0.5
    batch_size: int = 256
    epochs: int = 10


def network(pixels: tf.Tensor, context: Context, *, rates: tuple[float, float]) -> tf.Tensor:
    small = tf.random_normal_initializer(stddev=0.01)
    layer = partial(dense, weights=small, biases=small)
    hidden = tf.nn.relu(layer(pixels, 256, name="hidden1"))  # [batch, 256]
    hidden = dropout(hidden, rates[0], context, name="dropout1")
    hidden = tf.nn.relu(layer(hidden, 256, name="hidden2"))  # [batch, 256]
    hidden = dropout(hidden, rates[1], context, name="dropout2")
    return layer(hidden, context.outputs, name="logits")


def means_of_dropped_ones(seed: int) -> dict[str, float]:
    """The article's own check of its dropout, on a million ones: expect 1, about 1, and 0."""
    with tf.Graph().as_default(), tf.Session() as session:
        ones = tf.ones([1000, 1000])
        context = Context(training=True, outputs=0, seed=seed, step=0)
        dropped = {rate: dropout(ones, rate, context, name="check") for rate in (0, 0.5, 1)}
        return {f"mean_at_{rate}": float(a.mean()) for rate, a in session.run(dropped).items()}


def arms(options: Options) -> list[Arm]:
    train, test = fashion.load(options.data_dir, options)
    if options.validate:
        train, test, _ = images.split(train, test)
    return [
        Arm(
            f"rates_{first:g}_{second:g}",
            partial(network, rates=(first, second)),
            tf.train.GradientDescentOptimizer(options.learning_rate),
            train=train,
            test=test,
            point=Point("dropout rates", f"{first:g}, {second:g}"),
            late=5,
            inspect=None if first else lambda _: means_of_dropped_ones(options.seed),
        )
        for first, second in RATES
    ]


if __name__ == "__main__":
    run(Options, arms)
