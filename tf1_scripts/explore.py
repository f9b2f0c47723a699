"""Ask your own question: one network, built from the options.

    python tf1_scripts/explore.py --layers 300 300 --vary dropout 0 0.2 0.5 --seeds 3
    python tf1_scripts/explore.py --conv 16 32 --batch-norm --augment --optimizer adam

With no options, two ReLU layers learn 1,000 images by heart and leave a gap of about ten points.
Change one thing at a time, and add --validate while you are choosing among settings.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts import best_recipe
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import batch_norm, conv, dense, dropout
from tf1_scripts.lab.options import SampleOptions, require
from tf1_scripts.lab.run import run

USUAL_RATES = {"sgd": 0.1, "momentum": 0.02, "adagrad": 0.01, "rmsprop": 0.001, "adam": 0.001}
MAX_LAYERS = 100
MAX_WEIGHTS = 10**8
MAX_ACTIVATIONS = 10**6  # for one image


@dataclass(frozen=True, kw_only=True)
class Options(SampleOptions):
    layers: tuple[int, ...] = (300, 300)
    """The units of each dense hidden layer. With no number, there is none."""
    conv: tuple[int, ...] = ()
    """The filters of each 3x3 convolution, before the dense layers. One that has more filters
    than the one before it also halves the image's sides, and so does the first."""
    batch_norm: bool = False
    """Normalise each hidden layer before its activation."""
    activation: Literal["relu", "tanh", "sigmoid", "elu"] = "relu"
    optimizer: Literal["sgd", "momentum", "adagrad", "rmsprop", "adam"] = "adagrad"
    learning_rate: float = 0.0
    """The optimizer's step size; 0 means 0.1, 0.02, 0.01, 0.001 and 0.001, in the order above."""
    cosine: bool = False
    """Lower the learning rate to zero along half a cosine."""
    dropout: float = 0.0
    """The share of units dropped after each dense hidden layer and after the last convolution."""
    l2: float = 0.0
    """Adds l2 * sum(w^2) / 2 to the loss, for every matrix and kernel."""
    weight_decay: float = 0.0
    """After each step, shrinks every matrix and kernel by this times the learning rate."""
    smoothing: float = 0.0
    """The share of each label that is spread over all the classes."""
    augment: bool = False
    """Distort each training image anew at each step, as best_recipe.py does for handwriting."""
    early_stopping: bool = False
    """End on the weights that had the lowest loss on the validation split."""
    samples: int = 0
    """Training images, drawn by the seed; 0 means 1,000, or all if there are fewer."""

    def __post_init__(self) -> None:
        if self.learning_rate == 0:
            object.__setattr__(self, "learning_rate", USUAL_RATES[self.optimizer])

    def check(self) -> None:
        super().check()
        self.require("dropout", 0, 1)
        self.require("smoothing", 0, 1)
        self.require("l2", 0, 1000)
        self.require("weight_decay", 0, 1000)
        if len(self.layers) + len(self.conv) > MAX_LAYERS:
            raise UserError(f"a network may have {MAX_LAYERS} hidden layers at most")
        for name in "layers", "conv":
            for size in getattr(self, name):
                require(name, size, 1, 10**5)
        if not self.layers and not self.conv and (self.dropout or self.batch_norm):
            raise UserError("--dropout and --batch-norm need a hidden layer to act on")
        if self.batch_norm and self.batch_size == 1:
            raise UserError("--batch-norm needs a --batch-size of 2 or more")


def network(pixels: tf.Tensor, context: Context, *, options: Options) -> tf.Tensor:
    # He's scale suits the rectifiers, and LeCun's the rest.
    start = tf.variance_scaling_initializer(2.0 if options.activation.endswith("elu") else 1.0)

    def activate(sums: tf.Tensor, name: str) -> tf.Tensor:
        normalised = batch_norm(sums, context, name=f"{name}_norm") if options.batch_norm else sums
        return getattr(tf.nn, options.activation)(normalised)

    hidden = pixels  # [batch, 28, 28, 1] for convolutions, or else [batch, 784]
    for number, (filters, stride) in enumerate(with_strides(options.conv), 1):
        name = f"conv{number}"
        hidden = activate(conv(hidden, filters, stride=stride, weights=start, name=name), name)
    if options.conv:
        hidden = tf.reshape(hidden, [-1, math.prod(hidden.shape[1:])])
        hidden = dropout(hidden, options.dropout, context, name="dropout0")
    for number, units in enumerate(options.layers, 1):
        name = f"hidden{number}"
        hidden = activate(dense(hidden, units, weights=start, name=name), name)  # [batch, units]
        hidden = dropout(hidden, options.dropout, context, name=f"dropout{number}")
    return dense(hidden, context.outputs, weights=start, name="logits")  # [batch, 10]


def with_strides(filters: tuple[int, ...]) -> list[tuple[int, int]]:
    pairs = zip((0, *filters), filters, strict=False)
    return [(count, 2 if count > before else 1) for before, count in pairs]


def check_size(options: Options, image: tuple[int, ...]) -> None:
    """Refuses a network that would not fit a laptop's memory, before any of it is made."""
    rows, columns, channels = (*image, 1)[:3]
    weights = activations = 0
    for filters, stride in with_strides(options.conv):
        rows, columns = math.ceil(rows / stride), math.ceil(columns / stride)
        weights += 9 * channels * filters
        activations += rows * columns * (9 * channels + filters)
        channels = filters
    sizes = [rows * columns * channels, *options.layers]
    weights += sum(map(math.prod, zip(sizes, options.layers, strict=False)))
    if weights > MAX_WEIGHTS or activations + sum(sizes) > MAX_ACTIVATIONS:
        raise UserError(
            f"this network is too large: the limits are {MAX_WEIGHTS:,} weights, and "
            f"{MAX_ACTIVATIONS:,} activations for one image"
        )


def arms(options: Options) -> list[Arm]:
    data = images.load_for(options)
    check_size(options, data.train.inputs.shape[1:])
    samples = options.samples or min(1000, len(data.train))

    def rate() -> tf.Tensor | float:
        falling = best_recipe.cosine(options.steps) if options.cosine else 1
        return options.learning_rate * falling

    optimizers = {
        "sgd": tf.train.GradientDescentOptimizer,
        "momentum": partial(tf.train.MomentumOptimizer, momentum=0.9),
        "adagrad": tf.train.AdagradOptimizer,
        "rmsprop": tf.train.RMSPropOptimizer,
        "adam": tf.train.AdamOptimizer,
    }
    l2, decay = options.l2, options.weight_decay
    smoothed = partial(best_recipe.smoothed_cross_entropy, share=options.smoothing)
    return [
        Arm(
            "network",
            partial(network, options=options),
            optimizers[options.optimizer](rate),
            train=images.sample(data.train, samples, options.seed),
            test=data.test,
            other_sets={"validation": data.validation} if options.early_stopping else {},
            flatten=not options.conv,
            augment=best_recipe.as_by_another_hand if options.augment else None,
            training_losses=smoothed if options.smoothing else None,
            penalty=(lambda kernel: l2 * tf.nn.l2_loss(kernel)) if l2 else None,
            shrink=(lambda kernel: kernel * (1 - decay * rate())) if decay else None,
            early_stopping=options.early_stopping,
        )
    ]


if __name__ == "__main__":
    run(Options, arms)
