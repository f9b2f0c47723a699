"""When does dropout help? From 100 images to 55,000. (After Srivastava et al., 2014)

    python tf1_scripts/dropout_by_size.py

Each size trains twice, without and with dropout. On 100 images there is too little to learn from
either way, and on 55,000 little overfitting is left to cure. Dropout gains most in between.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense, dropout
from tf1_scripts.lab.options import StepOptions, ValidationOptions
from tf1_scripts.lab.run import run
from tf1_scripts.lab.train.schedule import Schedule, by_steps

SIZES = (100, 500, 1000, 5000, 10_000)  # and then all the training images
RATES = {"plain": (0.0, 0.0), "dropout": (0.2, 0.5)}  # of the pixels, and of the hidden units


@dataclass(frozen=True, kw_only=True)
class Options(ValidationOptions, StepOptions):
    learning_rate: float = 0.05
    steps: int = 30_000
    """Steps on 55,000 images. Fewer images get fewer steps in proportion, but at least a tenth."""
    evaluate_every: int = 1000

    def steps_on(self, size: int) -> int:
        return max(1, round(self.steps * min(1, max(0.1, size / 55_000))))

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        steps = self.steps_on(train_size)
        return by_steps(steps, self.batch_size, self.evaluate_every, train_size, test_size)


def network(pixels: tf.Tensor, context: Context, *, rates: tuple[float, float]) -> tf.Tensor:
    layer = partial(dense, weights=tf.variance_scaling_initializer(2.0))
    hidden = dropout(pixels, rates[0], context, name="dropout0")  # [batch, 784]
    for number in 1, 2:
        hidden = tf.nn.relu(layer(hidden, 800, name=f"hidden{number}"))  # [batch, 800]
        hidden = dropout(hidden, rates[1], context, name=f"dropout{number}")
    return layer(hidden, context.outputs, name="logits")


def arms(options: Options) -> list[Arm]:
    mnist = images.load_for(options)

    def falling_rate(steps: int) -> tf.Tensor:
        return tf.train.cosine_decay(options.learning_rate, tf.train.get_global_step(), steps)

    sizes = [size for size in SIZES if size < len(mnist.train)] + [len(mnist.train)]
    return [
        Arm(
            f"{name}_{size}",
            partial(network, rates=rates),
            tf.train.MomentumOptimizer(partial(falling_rate, options.steps_on(size)), 0.9),
            train=images.sample(mnist.train, size, options.seed),
            test=mnist.test,
            point=Point(f"training images ({name})", size),
        )
        for size in sizes
        for name, rates in RATES.items()
    ]


if __name__ == "__main__":
    run(Options, arms)
