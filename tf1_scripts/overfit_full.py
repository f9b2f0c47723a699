"""Does a network with 2.8 million weights overfit 55,000 images? (Article A)

    python tf1_scripts/overfit_full.py

It learns every training image in about seven epochs, and still gets about 98% of the test set
right: a gap of two points, which the article calls overfitting. Compare overfit_swap.py, the same
network on less data.

plain/tanh_mlp.py shows the same training with its placeholders, Session and summaries.
"""

from dataclasses import dataclass

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense
from tf1_scripts.lab.options import EpochOptions
from tf1_scripts.lab.run import run


@dataclass(frozen=True, kw_only=True)
class Options(EpochOptions):
    learning_rate: float = 0.2
    epochs: int = 30


def network(pixels: tf.Tensor, context: Context) -> tf.Tensor:
    hidden = tf.nn.tanh(dense(pixels, 1000, biases=0.1, name="hidden1"))  # [batch, 1000]
    hidden = tf.nn.tanh(dense(hidden, 2000, biases=0.1, name="hidden2"))  # [batch, 2000]
    return dense(hidden, context.outputs, biases=0.1, name="logits")  # [batch, 10]


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    sgd = tf.train.GradientDescentOptimizer(options.learning_rate)
    published = "100%, about 98%" if options.are_defaults() else None
    return [Arm("full", network, sgd, train=mnist.train, test=mnist.test, published=published)]


if __name__ == "__main__":
    run(Options, arms)
