"""An arm: one training run of a comparison. This is all that a script tells the trainer."""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from compat.v1 import tf
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.model.objectives import SOFTMAX, Objective, PerExample
from tf1_scripts.lab.train.measurements import Weights

type Network = Callable[[tf.Tensor, Context], tf.Tensor]


class Point(NamedTuple):
    """An arm's place in a sweep, such as Point("width", 16)."""

    axis: str
    value: float | str


@dataclass(frozen=True)
class Arm:
    name: str
    network: Network  # [batch, features] -> [batch, context.outputs]
    optimizer: tf.train.Optimizer
    _: KW_ONLY
    train: Examples
    test: Examples
    # More held-out sets, evaluated whenever `test` is.
    other_sets: Mapping[str, Examples] = field(default_factory=dict)
    objective: Objective = SOFTMAX
    flatten: bool = True  # False gives the network images: [batch, rows, columns, channels]
    evaluation_batch: int = 500  # with so many, the activations stay in the cache

    # Remedies. They act on training alone: no reported loss includes them.
    augment: Network | None = None  # [batch, rows, columns], or [..., 3] in colour -> the same
    training_losses: PerExample | None = None  # minimised in place of the objective's
    penalty: Callable[[tf.Variable], tf.Tensor] | None = None  # summed over matrices, kernels
    shrink: Callable[[tf.Variable], tf.Tensor] | None = None  # their value after each step
    averaging: float | None = None  # evaluate a moving average of the weights, with this decay
    early_stopping: bool = False  # end on the weights with the lowest other_sets["validation"] loss

    # Reporting.
    point: Point | None = None
    inspect: Callable[[Weights], dict[str, float]] | None = None  # figures from the final weights
    published: str | None = None  # the article's figures, where these are its settings
    log_every_step: bool = False
    late: int = 0  # also report the mean test accuracy of this many last measurements

    @property
    def sets(self) -> dict[str, Examples]:
        return {"train": self.train, "test": self.test, **self.other_sets}
