"""Article B's network, for the experiments that change something other than the network."""

from __future__ import annotations

from compat.v1 import tf
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense


def network(pixels: tf.Tensor, context: Context) -> tf.Tensor:
    hidden = pixels  # [batch, 784]
    for layer in range(1, 5):
        hidden = tf.nn.relu(dense(hidden, 300, name=f"hidden{layer}"))  # [batch, 300]
    return dense(hidden, context.outputs, name="logits")  # [batch, 10]
