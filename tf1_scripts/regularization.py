"""Do L0, L1 and L2 penalties help, and which make weights sparse? (Articles B and C)

    python tf1_scripts/regularization.py

As the strength grows, L0 and L1 set most weights to exactly zero. L2 shrinks them all and zeroes
none. Mild L1 and L2 stop the test loss from rising, but no penalty does much for test accuracy.
L0 has no gradient: it is applied by iterative hard thresholding.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab import images
from tf1_scripts.lab.arm import Arm, Point
from tf1_scripts.lab.model.relu_network import network
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.run import run
from tf1_scripts.lab.train.measurements import Weights

STRENGTHS = {"l0": (0.01, 0.1, 0.3), "l1": (0.0001, 0.001, 0.003), "l2": (0.001, 0.01, 0.03)}


def zeros(weights: Weights) -> dict[str, float]:
    at_zero = [array.ravel() == 0 for array in weights.values() if array.ndim == 2]
    return {"zero_share": float(np.concatenate(at_zero).mean())}


def arms(options: SampleOptions) -> list[Arm]:
    mnist = images.load_for(options)
    sample = images.sample(mnist.train, options.samples, options.seed)
    adagrad = tf.train.AdagradOptimizer(options.learning_rate)

    def step_sizes(matrix: tf.Variable) -> tf.Tensor:
        return options.learning_rate * tf.rsqrt(adagrad.get_slot(matrix, "accumulator"))

    def l0(strength: float, matrix: tf.Variable) -> tf.Tensor:
        """strength * count(w != 0): drop each weight that is cheaper to lose than to keep."""
        # Phased in over half the run; at once, it would prune the random initial weights.
        phase = tf.minimum(1.0, 2 * tf.cast(tf.train.get_global_step(), tf.float32) / options.steps)
        kept = tf.square(matrix) > 2 * phase * strength * step_sizes(matrix)
        return tf.where_v2(kept, matrix, 0.0)

    def l1(strength: float, matrix: tf.Variable) -> tf.Tensor:
        """strength * sum(|w|), by soft thresholding: its gradient would hop over zero for ever."""
        return tf.sign(matrix) * tf.nn.relu(tf.abs(matrix) - strength * step_sizes(matrix))

    def l2(strength: float, matrix: tf.Variable) -> tf.Tensor:
        """strength * sum(w^2) / 2, added to the loss."""
        return strength * tf.nn.l2_loss(matrix)

    control = Arm(
        "none",
        network,
        adagrad,
        train=sample,
        test=mnist.test,
        other_sets={"validation": mnist.validation},  # to choose a strength on
        inspect=zeros,
    )
    return [control] + [
        replace(
            control,
            name=f"{norm}_{strength}",
            shrink=None if norm == "l2" else partial(l0 if norm == "l0" else l1, strength),
            penalty=partial(l2, strength) if norm == "l2" else None,
            point=Point(f"{norm.upper()} strength", strength),
        )
        for norm, strengths in STRENGTHS.items()
        for strength in strengths
    ]


if __name__ == "__main__":
    run(SampleOptions, arms)
