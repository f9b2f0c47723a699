"""Article B's network, for the sweeps. plain/relu_small_sample.py shows it written out."""

from collections.abc import Sequence

from compat.v1 import tf
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dense, dropout


def network(
    pixels: tf.Tensor, context: Context, *, rates: Sequence[float] = (0, 0, 0, 0)
) -> tf.Tensor:
    """A hidden layer for each of `rates`, followed by dropout at that rate."""
    hidden = pixels  # [batch, 784]
    for layer, rate in enumerate(rates, 1):
        hidden = tf.nn.relu(dense(hidden, 300, name=f"hidden{layer}"))  # [batch, 300]
        hidden = dropout(hidden, rate, context, name=f"dropout{layer}")
    return dense(hidden, context.outputs, name="logits")  # [batch, 10]
