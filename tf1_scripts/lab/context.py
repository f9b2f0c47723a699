"""What a network is told about the pass that it is building."""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

from collections.abc import Sequence
from dataclasses import dataclass

from compat.v1 import tf
from tf1_scripts.lab.train.seeds import derive


@dataclass(frozen=True)
class Context:
    training: bool
    outputs: int  # units that the last layer must have
    seed: int
    step: tf.Tensor  # int32; a new value gives new random numbers

    def uniform(self, shape: Sequence[int], name: str) -> tf.Tensor:
        """Numbers from 0 to 1, fixed by the seed, the step and `name`."""
        # Stateless, since XLA ignores the seeds of stateful ops.
        key = tf.stack([derive(self.seed, name), self.step])
        return tf.raw_ops.StatelessRandomUniform(shape=shape, seed=key)
