"""What does overfitting look like on 1,000 images? (Article B)

    python tf1_scripts/overfit_small_sample.py [--baseline]

The training loss goes to zero. The test loss falls for a few hundred steps and then rises for
good, yet test accuracy holds near 89%: the network grows surer of its mistakes, and makes no more
of them. For the full-batch descent of the article's prose, add --batch-size 1000 --steps 3000.

plain/relu_small_sample.py shows the same training with its placeholders, Session and summaries.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense, dropout
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run


@dataclass(frozen=True, kw_only=True)
class Options(SampleOptions):
    steps: int = 30_000
    evaluate_every: int = 100
    baseline: bool = False
    """Add two arms on all the training data, with no remedy: four hidden layers, and one."""
    l2: float = 0.0
    """Adds l2 * sum(w^2) / 2 for each of the five weight matrices; the article tries 0.001."""
    dropout: float = 0.0
    """The share of the first hidden layer's units dropped in each step."""

    def check(self) -> None:
        super().check()
        self.require("l2", 0, 1000)
        self.require("dropout", 0, 1)


def network(pixels: tf.Tensor, context: Context, *, depth: int = 4, rate: float = 0) -> tf.Tensor:
    hidden = tf.nn.relu(dense(pixels, 300, name="hidden1"))  # [batch, 300]
    hidden = dropout(hidden, rate, context, name="dropout1")
    for layer in range(2, depth + 1):
        hidden = tf.nn.relu(dense(hidden, 300, name=f"hidden{layer}"))  # [batch, 300]
    return dense(hidden, context.outputs, name="logits")  # [batch, 10]


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    sample = images.sample(mnist.train, options.samples, options.seed)
    adagrad = tf.train.AdagradOptimizer(options.learning_rate)
    arm = partial(Arm, optimizer=adagrad, test=mnist.test, log_every_step=True)
    small = arm(
        "small_sample",
        partial(network, rate=options.dropout),
        train=sample,
        penalty=(lambda matrix: options.l2 * tf.nn.l2_loss(matrix)) if options.l2 else None,
    )
    baselines = [
        arm("all_data", network, train=mnist.train),
        arm("all_data_one_layer", partial(network, depth=1), train=mnist.train),
    ]
    return [small, *baselines] if options.baseline else [small]


if __name__ == "__main__":
    run(Options, arms)
