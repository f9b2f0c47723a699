"""The gradients of the block cells' ops, which tf.contrib took with it."""

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import gen_rnn_ops


def _weight_gradients(x: tf.Tensor, h: tf.Tensor, grad: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """Of the kernel and the bias of a dense layer over `x` and `h`."""
    kernel = tf.matmul(tf.concat([x, h], 1), grad, transpose_a=True)
    return kernel, tf.raw_ops.BiasAddGrad(out_backprop=grad)


@tf.RegisterGradient("GRUBlockCell")
def _gru_gradient(op: tf.Operation, *grads: tf.Tensor) -> tuple[tf.Tensor, ...]:
    x, h = op.inputs[:2]
    d_x, d_h, d_candidate, d_gates = gen_rnn_ops.gru_block_cell_grad(
        *op.inputs, *op.outputs[:3], grads[3]
    )
    d_gate_kernel, d_gate_bias = _weight_gradients(x, h, d_gates)
    d_kernel, d_bias = _weight_gradients(x, h * op.outputs[0], d_candidate)
    return d_x, d_h, d_gate_kernel, d_kernel, d_gate_bias, d_bias


@tf.RegisterGradient("LSTMBlockCell")
def _lstm_gradient(op: tf.Operation, *grads: tf.Tensor) -> tuple[tf.Tensor, ...]:
    x, _, h, kernel = op.inputs[:4]
    d_memory, d_gates, *d_peepholes = gen_rnn_ops.lstm_block_cell_grad(
        *op.inputs, *op.outputs[:6], grads[1], grads[6], op.get_attr("use_peephole")
    )
    d_both = tf.matmul(d_gates, kernel, transpose_b=True)
    inputs, units = (int(each.shape[1]) for each in (x, h))
    d_x = tf.slice(d_both, [0, 0], [-1, inputs])
    d_h = tf.slice(d_both, [0, inputs], [-1, units])
    d_kernel, d_bias = _weight_gradients(x, h, d_gates)
    return d_x, d_memory, d_h, d_kernel, *d_peepholes, d_bias
