"""What it means to be wrong: a loss for each example and, for a classifier, right or not."""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

from collections.abc import Callable
from dataclasses import dataclass, replace

from compat.v1 import tf

type PerExample = Callable[[tf.Tensor, tf.Tensor], tf.Tensor]  # outputs, targets -> [batch]


@dataclass(frozen=True)
class Objective:
    name: str
    losses: PerExample
    correct: PerExample | None
    guess: Callable[[tf.Tensor], tuple[tf.Tensor, tf.Tensor]] | None = None  # class, probability
    margins: PerExample | None = None  # by how much the right class leads; only a search asks


SOFTMAX = Objective(
    "cross_entropy",
    lambda logits, labels: tf.nn.sparse_softmax_cross_entropy_with_logits(
        labels=labels, logits=logits
    ),
    lambda logits, labels: tf.equal(tf.argmax(logits, 1, output_type=tf.int32), labels),
    lambda logits: (tf.argmax(logits, 1), tf.reduce_max(tf.nn.softmax(logits), 1)),
)
SIGMOID = Objective(
    "cross_entropy",
    lambda logits, labels: tf.nn.sigmoid_cross_entropy_with_logits(
        labels=tf.cast(labels, tf.float32), logits=logits[:, 0]
    ),
    lambda logits, labels: tf.equal(tf.cast(logits[:, 0] > 0, tf.int32), labels),
    lambda logits: (logits[:, 0] > 0, tf.sigmoid(tf.abs(logits[:, 0]))),
)
SQUARED_ERROR = Objective(
    "squared_error", lambda predictions, values: tf.square(predictions[:, 0] - values), None
)


def squared_error_in(unit: float) -> Objective:
    """For targets that were divided by `unit`: the loss as it would have been before."""
    losses = SQUARED_ERROR.losses
    return replace(SQUARED_ERROR, losses=lambda *pair: unit**2 * losses(*pair))
