"""How wide and how deep should a network be for 1,000 images? (Articles C and E)

    python tf1_scripts/capacity.py

Two units underfit. Past a few dozen, every network learns its sample by heart and its held-out
loss turns upwards. Each arm ends on its best validation weights (early stopping, our addition),
the validation loss chooses among the arms, and the test set only reports.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import Outcome, run

WIDTHS = (2, 8, 32, 128, 512)  # of two hidden layers
DEPTHS = (0, 1, 2, 4, 8, 16)  # of 64 units each


@dataclass(frozen=True, kw_only=True)
class Options(SampleOptions):
    learning_rate: float = 0.001
    steps: int = 2000
    evaluate_every: int = 50


def network(pixels: tf.Tensor, context: Context, *, width: int, depth: int) -> tf.Tensor:
    # He's scale suits every size; a fixed one would favour some.
    layer = partial(dense, weights=tf.variance_scaling_initializer(2.0))
    hidden = pixels
    for number in range(1, depth + 1):
        hidden = tf.nn.relu(layer(hidden, width, name=f"hidden{number}"))  # [batch, width]
    return layer(hidden, context.outputs, name="logits")


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    sample = images.sample(mnist.train, options.samples, options.seed)

    def arm(point: Point, *, width: int = 64, depth: int = 2) -> Arm:
        return Arm(
            f"{point.axis}_{point.value}",
            partial(network, width=width, depth=depth),
            tf.train.AdamOptimizer(options.learning_rate),
            train=sample,
            test=mnist.test,
            other_sets={"validation": mnist.validation},
            early_stopping=True,
            point=point,
        )

    wider = [arm(Point("width", width), width=width) for width in WIDTHS]
    return wider + [arm(Point("depth", depth), depth=depth) for depth in DEPTHS]


def conclude(_: Options, outcome: Outcome) -> str:
    best = min(outcome.results.values(), key=lambda result: result.extras["validation_loss"])
    return (
        f"The validation loss chooses {best.arm} at step {best.step:,}; "
        f"its {best.held_out} accuracy is {best.test_accuracy:.2%}."
    )


if __name__ == "__main__":
    run(Options, arms, conclude)
