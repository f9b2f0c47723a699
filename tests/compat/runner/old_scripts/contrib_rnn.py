"""Every cell, wrapper and function of tf.contrib.rnn that the runner defines itself."""

import tensorflow as tf
from tensorflow.contrib import rnn

import probe

LENGTHS = [3, 1]
START = tf.constant_initializer(0.2)


def steps(*shape):
    """[batch, time, ...]"""
    return tf.constant(2 * probe.noise("steps", 2, 3, *shape or [4]) - 1)


def dynamic(make_cell, make_inputs=steps):
    return lambda: tf.nn.dynamic_rnn(make_cell(), make_inputs(), dtype=tf.float32)


def static(make_cell, make_inputs=steps):
    return lambda: rnn.static_rnn(make_cell(), tf.unstack(make_inputs(), axis=1), dtype=tf.float32)


def fused(make_cell, as_list=False, **options):
    def build():
        inputs = rnn.transpose_batch_time(steps())
        return make_cell()(tf.unstack(inputs) if as_list else inputs, dtype=tf.float32, **options)

    return build


def gru():
    return rnn.GRUCell(4)


def conv(kind, dimensions, **options):
    shape = [3] * dimensions + [2]
    return dynamic(
        lambda: kind(
            input_shape=shape, output_channels=2, kernel_shape=[2] * dimensions, **options
        ),
        lambda: steps(*shape),
    )


def timed_steps():
    return tf.cumsum(steps(1) + 1, axis=1), steps()


def shared_between_two_inputs():
    with tf.variable_scope("twin"):
        first = static(lambda: rnn.LayerNormBasicLSTMCell(3))()
    with tf.variable_scope("twin", reuse=True):
        return first, dynamic(lambda: rnn.LayerNormBasicLSTMCell(3))()


def lists_its_weights(cell, run):
    outputs = run(lambda: cell)()
    print(" ", [variable.name for variable in cell.trainable_variables])
    return outputs


coupled = rnn.CoupledInputForgetGateLSTMCell
CASES = {
    "UGRNNCell": static(lambda: rnn.UGRNNCell(3, tf.random_normal_initializer(), 0.5)),
    "IntersectionRNNCell": static(lambda: rnn.IntersectionRNNCell(4)),
    "IntersectionRNNCell, projected": dynamic(lambda: rnn.IntersectionRNNCell(3, 3)),
    "SRUCell": dynamic(lambda: rnn.SRUCell(3)),
    "IndRNNCell": static(lambda: rnn.IndRNNCell(3, tf.nn.relu, name="named")),
    "IndyGRUCell": static(lambda: rnn.IndyGRUCell(3)),
    "IndyLSTMCell": static(lambda: rnn.IndyLSTMCell(3, 0.5, bias_initializer=START)),
    "LayerNormBasicLSTMCell": shared_between_two_inputs,
    "LayerNormBasicLSTMCell, plain": static(
        lambda: rnn.LayerNormBasicLSTMCell(3, layer_norm=False)
    ),
    "CoupledInputForgetGateLSTMCell": static(lambda: coupled(3)),
    "CoupledInputForgetGateLSTMCell, all options": static(
        lambda: coupled(4, True, None, 2, 0.5, 4, 2, 0.5, False, layer_norm=True, norm_gain=0.7)
    ),
    "GLSTMCell": static(lambda: rnn.GLSTMCell(4, None, 2, 2, activation=tf.nn.softsign)),
    "NASCell": static(lambda: rnn.NASCell(3, num_proj=2, use_bias=True)),
    "PhasedLSTMCell": dynamic(
        lambda: rnn.PhasedLSTMCell(6, True, ratio_on=0.6, period_init_max=5.0), timed_steps
    ),
    "ConvLSTMCell": conv(rnn.ConvLSTMCell, 1, conv_ndims=1, use_bias=False),
    "Conv1DLSTMCell": conv(rnn.Conv1DLSTMCell, 1),
    "Conv2DLSTMCell": conv(rnn.Conv2DLSTMCell, 2),
    "Conv3DLSTMCell": conv(rnn.Conv3DLSTMCell, 3),
    "Conv2DLSTMCell, skip": lambda: rnn.Conv2DLSTMCell(
        input_shape=[3, 3, 2], output_channels=2, kernel_shape=[2, 2], skip_connection=True
    )(steps(3, 2), (steps(3, 2), steps(3, 2))),
    "GRUBlockCell": static(lambda: rnn.GRUBlockCell(3)),
    "GRUBlockCellV2": lambda: lists_its_weights(rnn.GRUBlockCellV2(3), static),
    "LSTMBlockCell": dynamic(lambda: rnn.LSTMBlockCell(3, cell_clip=0.2, use_peephole=True)),
    "LSTMBlockFusedCell": lambda: lists_its_weights(rnn.LSTMBlockFusedCell(3), fused),
    "LSTMBlockFusedCell, lengths": fused(
        lambda: rnn.LSTMBlockFusedCell(3), sequence_length=LENGTHS, scope="own"
    ),
    "FusedRNNCellAdaptor": fused(lambda: rnn.FusedRNNCellAdaptor(gru())),
    "TimeReversedFusedRNN": fused(
        lambda: rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(gru(), use_dynamic_rnn=True)),
        sequence_length=LENGTHS,
    ),
    "TimeReversedFusedRNN, list": fused(
        lambda: rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(gru())), as_list=True
    ),
    "EmbeddingWrapper": static(
        lambda: rnn.EmbeddingWrapper(gru(), 5, 2), lambda: [[[0], [4], [2]], [[1], [1], [3]]]
    ),
    "InputProjectionWrapper": static(lambda: rnn.InputProjectionWrapper(gru(), 2, tf.tanh)),
    "OutputProjectionWrapper": dynamic(lambda: rnn.OutputProjectionWrapper(gru(), 2)),
    "HighwayWrapper": dynamic(lambda: rnn.HighwayWrapper(gru(), False)),
    "HighwayWrapper, coupled": static(lambda: rnn.HighwayWrapper(gru())),
    "AttentionCellWrapper": dynamic(
        lambda: rnn.AttentionCellWrapper(rnn.LSTMCell(3), 2, attn_vec_size=5)
    ),
    "AttentionCellWrapper, flat": static(
        lambda: rnn.AttentionCellWrapper(gru(), 2, 3, state_is_tuple=False)
    ),
    "stack_bidirectional_rnn": lambda: rnn.stack_bidirectional_rnn(
        [gru(), gru()], [gru(), gru()], tf.unstack(steps(), axis=1), dtype=tf.float32
    ),
    "stack_bidirectional_dynamic_rnn": lambda: rnn.stack_bidirectional_dynamic_rnn(
        [gru()], [gru()], steps(), [tf.ones([2, 4])], None, tf.float32, LENGTHS
    ),
}
probe.check_each(CASES)
probe.show_seeds(CASES)
