"""Does dropout close the gap? (Article A)

    python tf1_scripts/overfit_dropout.py [--swap] [--as-published]

Dropout slows fitting, but leaves the gap almost where overfit_full.py has it. The article compares
this run with one on 10,000 images; --swap makes that comparison fair, against overfit_swap.py.

plain/dropout.py shows the same training with its placeholders, Session and summaries.
"""

from dataclasses import dataclass, replace
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense, dropout
from tf1_scripts.lab.options import EpochOptions
from tf1_scripts.lab.run import Outcome, run


@dataclass(frozen=True, kw_only=True)
class Options(EpochOptions):
    learning_rate: float = 0.2
    epochs: int = 30
    dropout: float = 0.2
    """The share of hidden units dropped in each step."""
    swap: bool = False
    """Train on the 10,000 images and hold out the 55,000."""
    as_published: bool = False
    """Do what the article's listing does: train the rate, drop units of the first layer only,
    and leave dropout on at evaluation."""

    def check(self) -> None:
        super().check()
        self.require("dropout", 0, 1)


def network(pixels: tf.Tensor, context: Context, *, rate: float) -> tf.Tensor:
    hidden = tf.nn.tanh(dense(pixels, 1000, biases=0.1, name="hidden1"))  # [batch, 1000]
    hidden = dropout(hidden, rate, context, name="dropout1")
    hidden = tf.nn.tanh(dense(hidden, 2000, biases=0.1, name="hidden2"))  # [batch, 2000]
    hidden = dropout(hidden, rate, context, name="dropout2")
    return dense(hidden, context.outputs, biases=0.1, name="logits")


def published_network(pixels: tf.Tensor, context: Context, *, rate: float) -> tf.Tensor:
    # Slip 1: a variable is trainable unless told otherwise, so the optimizer moves the rate.
    trained_rate = tf.get_variable("rate", [], initializer=tf.constant_initializer(rate))
    # Slip 2: nothing turns dropout off for evaluation.
    always_on = replace(context, training=True)
    hidden = tf.nn.tanh(dense(pixels, 1000, biases=0.1, name="hidden1"))
    hidden = dropout(hidden, trained_rate, always_on, name="dropout1")
    hidden = tf.nn.tanh(dense(hidden, 2000, biases=0.1, name="hidden2"))
    # Slip 3: the listing makes a second dropout here, then feeds the logits from before it.
    return dense(hidden, context.outputs, biases=0.1, name="logits")


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    arm = Arm(
        "dropout",
        partial(network, rate=options.dropout),
        tf.train.GradientDescentOptimizer(options.learning_rate),
        train=mnist.train,
        test=mnist.test,
        published="99.44%, 97.51%" if options.are_defaults(apart_from="as_published") else None,
    )
    if options.as_published:
        arm = replace(
            arm,
            name="as_published",
            network=partial(published_network, rate=options.dropout),
            inspect=lambda weights: {"final_rate": float(weights["rate"])},
        )
    if options.swap:
        arm = replace(arm, name=f"{arm.name}_swapped", train=mnist.test, test=mnist.train)
    return [arm]


def conclude(options: Options, _: Outcome) -> str:
    state = "ON, as in the listing," if options.as_published else "off"
    return f"Dropout was {state} when these figures were measured."


if __name__ == "__main__":
    run(Options, arms, conclude)
