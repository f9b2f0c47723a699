"""Is a wider network always worse? (After Belkin et al., 2019, and Nakkiran et al., 2019)

    python tf1_scripts/double_descent.py

One hidden layer learns 4,000 images, a fifth of them with wrong labels. As it widens, the test loss
falls and then rises, as articles C and E expect. It peaks near the width that can just fit every
label. Past that it falls again, and the widest network makes the fewest mistakes of all.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run

WIDTHS = (2, 4, 8, 12, 16, 24, 48, 128, 512)


@dataclass(frozen=True, kw_only=True)
class Options(SampleOptions):
    learning_rate: float = 0.001
    steps: int = 30_000
    evaluate_every: int = 1500
    samples: int = 4000
    wrong_labels: float = 0.2
    """The share of the training images that get a wrong label."""

    def check(self) -> None:
        super().check()
        self.require("wrong_labels", 0, 1)


def network(pixels: tf.Tensor, context: Context, *, width: int) -> tf.Tensor:
    layer = partial(dense, weights=tf.variance_scaling_initializer(2.0))
    hidden = tf.nn.relu(layer(pixels, width, name="hidden"))  # [batch, width]
    return layer(hidden, context.outputs, name="logits")


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    sample = images.sample(mnist.train, options.samples, options.seed)
    noisy = images.with_wrong_labels(sample, options.wrong_labels, options.seed)
    return [
        Arm(
            f"width_{width}",
            partial(network, width=width),
            tf.train.AdamOptimizer(options.learning_rate),
            train=noisy,
            test=mnist.test,
            point=Point("width", width),
        )
        for width in WIDTHS
    ]


if __name__ == "__main__":
    run(Options, arms)
