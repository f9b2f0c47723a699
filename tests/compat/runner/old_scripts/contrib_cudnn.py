"""tf.contrib.cudnn_rnn: each layer computes what the compatible cells do from its checkpoint.

Without a GPU, 1.15 cannot run a layer, but it can build and save one if it is lent the two ops
that pack and unpack its weights. So there, the cells print a layer's outputs in its place.
"""

import sys

import numpy as np
import tensorflow as tf
from tensorflow.contrib import cudnn_rnn, rnn

import probe

IS_REAL = sys.version_info < (3, 8)
STEPS = 2 * probe.noise("steps", 3, 2, 4) - 1

if IS_REAL:
    from tensorflow.python.ops import gen_cudnn_rnn_ops

    def pack(weights, biases, **_):
        return tf.concat([tf.reshape(part, [-1]) for part in weights + biases], 0)

    def unpack(params, **_):
        shapes = layer.canonical_weight_shapes + layer.canonical_bias_shapes
        parts = list(map(tf.reshape, tf.split(params, [np.prod(s) for s in shapes]), shapes))
        return parts[: len(parts) // 2], parts[len(parts) // 2 :]

    gen_cudnn_rnn_ops.cudnn_rnn_canonical_to_params = pack
    gen_cudnn_rnn_ops.cudnn_rnn_params_to_canonical = unpack
    gen_cudnn_rnn_ops.cudnn_rnn = lambda input, **_: [input] * 4  # never run


def new_session():
    return tf.Session(graph=tf.Graph(), config=tf.ConfigProto(allow_soft_placement=True))


def show(session, inputs, outputs, states):
    loss = tf.reduce_sum(tf.sin(outputs))
    probe.show("  outputs", session.run([outputs, states, tf.gradients(loss, inputs)]))


def run_cells(make_cell, starts, lengths, scope):
    """The states of a layer are (h, c), each [layers * directions, batch, units]."""
    inputs = tf.constant(STEPS)
    cells = [make_cell(3) for _ in starts[0]]
    first = [tf.constant(h) for h in starts[0]]
    if len(starts) == 2:
        first = [rnn.LSTMStateTuple(tf.constant(c), h) for h, c in zip(first, starts[1])]
    options = dict(sequence_length=lengths, time_major=True)
    with tf.variable_scope(scope):
        if len(cells) == 4:
            outputs, forward, backward = rnn.stack_bidirectional_dynamic_rnn(
                cells[::2], cells[1::2], inputs, first[::2], first[1::2], **options
            )
            ends = [end for pair in zip(forward, backward) for end in pair]
        else:
            stack = rnn.MultiRNNCell(cells)
            outputs, ends = tf.nn.dynamic_rnn(stack, inputs, initial_state=tuple(first), **options)
    parts = zip(*(tf.nest.flatten(end)[::-1] for end in ends))
    return inputs, outputs, [tf.stack(part) for part in parts]


for kind, make_cell, layers, direction, lengths in [
    (cudnn_rnn.CudnnLSTM, cudnn_rnn.CudnnCompatibleLSTMCell, 2, "bidirectional", [3, 2]),
    (cudnn_rnn.CudnnGRU, cudnn_rnn.CudnnCompatibleGRUCell, 2, "unidirectional", None),
    (cudnn_rnn.CudnnRNNRelu, lambda n: rnn.BasicRNNCell(n, tf.nn.relu), 1, "unidirectional", None),
]:
    with new_session() as session, tf.variable_scope("model"):
        layer = kind(layers, 3, direction=direction, seed=1, dropout=0.5)
        if layers == 1:
            layer.build(STEPS.shape)  # this leaves the layer's name out of the checkpoint
        else:
            layer(tf.constant(STEPS))
        session.run(tf.global_variables_initializer())
        drawn = session.run(layer.kernel)
        probe.show(layer.trainable_variables[0].name, drawn)
        layer.kernel.load(probe.noise("weights", drawn.size) - 0.4)
        saved = tf.train.Saver().save(session, "./cudnn", write_meta_graph=False)
        for name, _ in tf.train.list_variables(saved):
            probe.show(f"  {name}", tf.train.load_variable(saved, name))

        session.run(tf.global_variables_initializer())
        tf.train.Saver([layer.saveable]).restore(session, saved)
        probe.show("  restored", session.run(layer.kernel))
        starts = tuple(probe.noise(str(n), *shape) for n, shape in enumerate(layer.state_shape(2)))
        if not IS_REAL:
            inputs = tf.constant(STEPS)
            show(session, inputs, *layer(inputs, starts, lengths, training=False))

    with new_session() as session:
        results = run_cells(
            make_cell, starts, lengths, "model" if layers == 1 else layer.scope_name
        )
        tf.train.Saver().restore(session, saved)
        for _ in range(1 + IS_REAL):
            show(session, *results)
