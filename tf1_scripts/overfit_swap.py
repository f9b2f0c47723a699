"""Does a large network overfit when it has too little data? (Article A)

    python tf1_scripts/overfit_swap.py

MNIST's two files swap roles: the network trains on the 10,000 "test" images, and the 55,000
"training" images are held out. Train accuracy reaches 100% in about six epochs, while test
accuracy stalls below 95%.

plain/tanh_mlp.py --swap shows the same training with its placeholders, Session and summaries.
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
    published = "100%, 94%" if options.are_defaults() else None
    return [Arm("swapped", network, sgd, train=mnist.test, test=mnist.train, published=published)]


if __name__ == "__main__":
    run(Options, arms)
