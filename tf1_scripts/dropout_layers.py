"""Does a network generalise better the more of its layers have dropout? (Article C)

    python tf1_scripts/dropout_layers.py

Article B's network on 1,000 images, with dropout after none to all four of its hidden layers.
The first layer's dropout brings nearly all of the gain.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.model.relu_network import network
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run


@dataclass(frozen=True, kw_only=True)
class Options(SampleOptions):
    dropout: float = 0.2
    """The share of units dropped, in each layer that has dropout."""

    def check(self) -> None:
        super().check()
        self.require("dropout", 0, 1)


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)
    sample = images.sample(mnist.train, options.samples, options.seed)
    return [
        Arm(
            f"layers_{layers}",
            partial(network, rates=[options.dropout] * layers + [0] * (4 - layers)),
            tf.train.AdagradOptimizer(options.learning_rate),
            train=sample,
            test=mnist.test,
            point=Point("layers with dropout", layers),
        )
        for layers in range(5)
    ]


if __name__ == "__main__":
    run(Options, arms)
