"""Does a larger network overfit sooner? Sentiment of IMDB reviews. (Article E)

    python tf1_scripts/imdb_capacity.py

The wider the network, the earlier its test loss turns upwards and the higher it ends. L2 and
dropout on the 16-unit network hold the loss down. Test accuracy says much less than the loss.
"""

from dataclasses import dataclass
from functools import partial

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.data import imdb
from tf1_scripts.lab.layers import dense, dropout
from tf1_scripts.lab.model.multi_hot import MultiHot
from tf1_scripts.lab.model.objectives import SIGMOID
from tf1_scripts.lab.options import EpochOptions
from tf1_scripts.lab.run import run


@dataclass(frozen=True, kw_only=True)
class Options(EpochOptions):
    learning_rate: float = 0.001
    batch_size: int = 512
    epochs: int = 10


def network(words: MultiHot, context: Context, *, units: int, rate: float = 0) -> tf.Tensor:
    layer = partial(dense, weights=tf.glorot_uniform_initializer())  # Keras's default
    hidden = tf.nn.relu(layer(words, units, name="hidden1"))  # [batch, 10000] -> [batch, units]
    hidden = dropout(hidden, rate, context, name="dropout1")
    hidden = tf.nn.relu(layer(hidden, units, name="hidden2"))  # [batch, units]
    hidden = dropout(hidden, rate, context, name="dropout2")
    return layer(hidden, context.outputs, name="logit")  # [batch, 1]


def keras_l2(matrix: tf.Variable) -> tf.Tensor:
    """As keras.regularizers.L2(0.001) on the hidden layers: unlike tf.nn.l2_loss, not halved."""
    is_hidden = matrix.name.startswith("hidden")
    return 0.001 * tf.reduce_sum(tf.square(matrix)) if is_hidden else tf.zeros([])


def arms(options: Options) -> list[Arm]:
    train, held_out = imdb.load(options.data_dir)
    # The article chooses a size on all the held-out reviews. Here half choose, and half report.
    test, validation = held_out[0::2], {"validation": held_out[1::2]}
    adam = tf.train.AdamOptimizer(options.learning_rate, epsilon=1e-7)  # Keras's epsilon
    arm = partial(
        Arm, optimizer=adam, train=train, test=test, other_sets=validation, objective=SIGMOID
    )
    return [
        arm("units_512", partial(network, units=512)),
        arm("units_16", partial(network, units=16)),
        arm("units_4", partial(network, units=4)),
        arm("units_16_l2", partial(network, units=16), penalty=keras_l2),
        arm("units_16_dropout", partial(network, units=16, rate=0.5)),
    ]


if __name__ == "__main__":
    run(Options, arms)
