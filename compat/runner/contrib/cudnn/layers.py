"""Stacks of recurrent layers whose weights are all in one vector, `opaque_kernel`.

As in cuDNN 7, it holds every matrix and then every bias, by layer, direction, source and gate.
"""

import math
from itertools import batched, product
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.training.saving.saveable_object import SaveableObject, SaveSpec
from tf_keras.src.legacy_tf_layers.base import Layer

from compat.runner.contrib.cudnn import kinds
from compat.runner.contrib.cudnn.kinds import State, Weights
from compat.runner.contrib.rnn.cell import Cell, Step, width
from compat.runner.names.unsupported import Unsupported

CUDNN_RNN_UNIDIRECTION, CUDNN_RNN_BIDIRECTION = "unidirectional", "bidirectional"
CUDNN_INPUT_LINEAR_MODE = "linear_input"


class _Stack(Layer):
    kind: kinds.Plain
    built: bool

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_mode: str = CUDNN_INPUT_LINEAR_MODE,
        direction: str = CUDNN_RNN_UNIDIRECTION,
        dropout: float = 0.0,
        seed: int | None = None,
        dtype: Any = tf.float32,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype, name=name)
        if direction not in (CUDNN_RNN_UNIDIRECTION, CUDNN_RNN_BIDIRECTION):
            raise ValueError(f"direction is unidirectional or bidirectional, not {direction!r}")
        self.num_layers, self.num_units = num_layers, num_units
        self.input_mode, self.direction = input_mode, direction
        self.num_dirs = 1 + (direction == CUDNN_RNN_BIDIRECTION)
        self._dropout, self._seed = dropout, seed
        self._kernel_initializer = kernel_initializer or tf.glorot_uniform_initializer(seed)
        self._bias_initializer = bias_initializer or tf.zeros_initializer()

    @property
    def canonical_weight_shapes(self) -> list[tuple[int, int]]:
        units = self.num_units
        widths = [self.input_size] + [self.num_dirs * units] * (self.num_layers - 1)
        sources = [each for size in widths for each in [size, units] * self.num_dirs]
        return [(units, size) for size in sources for _ in range(self.kind.gates)]

    @property
    def canonical_bias_shapes(self) -> list[list[int]]:
        return [[self.num_units]] * (2 * self.kind.gates * self.num_layers * self.num_dirs)

    def state_shape(self, batch_size: Any) -> tuple[list[Any], ...]:
        return ([self.num_layers * self.num_dirs, batch_size, self.num_units],) * self.kind.states

    def build(self, input_shape: Any) -> None:
        if self.built:
            return
        self.input_size = int(tf.TensorShape(input_shape).with_rank(3)[2])
        selects_linear = self.input_mode == "auto_select" and self.input_size != self.num_units
        if self.input_mode != CUDNN_INPUT_LINEAR_MODE and not selects_linear:
            raise Unsupported(f"input_mode={self.input_mode!r} is not supported: use linear_input")
        self._set_scope(None)
        with tf.variable_scope(self._scope, auxiliary_name_scope=False):
            dtype = tf.as_dtype(self.dtype)
            parts = [self._kernel_initializer(s, dtype=dtype) for s in self.canonical_weight_shapes]
            parts += [self._bias_initializer(s, dtype=dtype) for s in self.canonical_bias_shapes]
            self.kernel = tf.get_variable("opaque_kernel", None, dtype, _joined(parts))
        self._trainable_weights = [self.kernel]
        # The layer's own scope, unless the script itself has called `build`.
        scope = tf.get_variable_scope()
        self.saveable = None if scope.reuse is True else _AsCells(self, scope.name)
        if self.saveable:
            tf.add_to_collection(tf.GraphKeys.SAVEABLE_OBJECTS, self.saveable)
        self.built = True

    def unpack(self) -> list[Weights]:
        shapes = [*self.canonical_weight_shapes, *self.canonical_bias_shapes]
        shapes = [(self.kind.gates * rows, *rest) for rows, *rest in shapes[:: self.kind.gates]]
        flat = tf.split(self.kernel, [math.prod(shape) for shape in shapes])
        parts = [tf.transpose(part) for part in map(tf.reshape, flat, shapes, strict=True)]
        pairs = list(batched(parts, 2, strict=True))
        kernels, biases = batched(pairs, len(pairs) // 2, strict=True)
        return [Weights(*kernel, *bias) for kernel, bias in zip(kernels, biases, strict=True)]

    @tf.autograph.experimental.do_not_convert
    def call(
        self,
        inputs: tf.Tensor,
        initial_state: State | None = None,
        sequence_lengths: Any = None,
        time_major: bool = True,
        training: bool = True,
    ) -> tuple[tf.Tensor, State]:
        if not time_major:
            raise Unsupported("time_major=False is not supported: put the time axis first")
        if initial_state is None:
            shapes = self.state_shape(tf.shape(inputs)[1])
            initial_state = tuple(tf.zeros(shape, self.dtype) for shape in shapes)
        starts = [tf.convert_to_tensor(part, self.dtype) for part in initial_state]

        ends: list[State] = []
        for layer in batched(enumerate(self.unpack()), self.num_dirs, strict=True):
            if ends and training and self._dropout:
                seed = None if self._seed is None else self._seed + len(ends)
                inputs = tf.nn.dropout(inputs, rate=self._dropout, seed=seed)
            outputs = []
            for (index, weights), order in zip(layer, (_as_given, _reversed), strict=False):
                steps = tf.tensordot(order(inputs, sequence_lengths), weights.input_kernel, 1)
                output, end = tf.nn.dynamic_rnn(
                    _Recurrence(self.kind, weights),
                    steps + weights.input_bias,
                    sequence_lengths,
                    tuple(start[index] for start in starts),
                    time_major=True,
                )
                outputs.append(order(output, sequence_lengths))
                ends.append(end)
            inputs = tf.concat(outputs, 2)
        return inputs, tuple(map(tf.stack, zip(*ends, strict=True)))


class CudnnLSTM(_Stack):
    kind = kinds.LSTM()


class CudnnGRU(_Stack):
    kind = kinds.GRU()


class CudnnRNNTanh(_Stack):
    kind = kinds.Plain(tf.tanh)


class CudnnRNNRelu(_Stack):
    kind = kinds.Plain(tf.nn.relu)


class _Recurrence(Cell):
    """The part of a step that needs the state. Its inputs have been through their kernel."""

    def __init__(self, kind: kinds.Plain, weights: Weights) -> None:
        units = width(weights.state_bias) // kind.gates
        super().__init__((units,) * kind.states, units, None, dtype=weights.state_bias.dtype)
        self._kind, self._kernel, self._bias = kind, weights.state_kernel, weights.state_bias

    def step(self, inputs: tf.Tensor, state: State) -> Step:
        state = self._kind.step(inputs, tf.nn.bias_add(state[0] @ self._kernel, self._bias), state)
        return state[0], state


class _AsCells(SaveableObject):
    """Puts the weights in a checkpoint a second time, as a stack of cells would have them."""

    def __init__(self, stack: _Stack, scope: str) -> None:
        self._stack, kind = stack, stack.kind
        if stack.num_dirs == 1:
            places = ["rnn/multi_rnn_cell/cell_{}"]
        else:
            places = [f"stack_bidirectional_rnn/cell_{{}}/bidirectional_rnn/{d}w" for d in "fb"]
        names = [
            f"{scope}/{place.format(layer)}/{kind.cell_name}/{name}".lstrip("/")
            for layer, place, name in product(range(stack.num_layers), places, kind.saved_names)
        ]
        tensors = [tensor for weights in stack.unpack() for tensor in kind.to_saved(weights)]
        specs = [SaveSpec(tensor, "", name) for tensor, name in zip(tensors, names, strict=True)]
        # A .meta lists this object by its name, which must be an op's if it is to be imported.
        anchor = tf.identity(stack.kernel, f"{stack.kernel.op.name}_saveable/")
        super().__init__(anchor, specs, anchor.op.name)

    def restore(self, restored_tensors: list[tf.Tensor], restored_shapes: Any) -> tf.Tensor:
        stack = self._stack
        cells = batched(restored_tensors, len(stack.kind.saved_names), strict=True)
        layers = [stack.kind.from_saved(list(saved), stack.num_units) for saved in cells]
        kernels = [tf.transpose(kernel) for weights in layers for kernel in weights[:2]]
        biases = [bias for weights in layers for bias in weights[2:]]
        return tf.assign(stack.kernel, _joined(kernels + biases))


def _joined(parts: list[tf.Tensor]) -> tf.Tensor:
    return tf.concat([tf.reshape(part, [-1]) for part in parts], 0)


def _as_given(steps: tf.Tensor, lengths: Any) -> tf.Tensor:
    return steps


def _reversed(steps: tf.Tensor, lengths: Any) -> tf.Tensor:
    return steps[::-1] if lengths is None else tf.reverse_sequence(steps, lengths, 0, 1)
