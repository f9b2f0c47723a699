"""Decoders. Each returns its outputs, one for each step, and its last state."""

from collections.abc import Callable, Iterable
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.rnn.cell import Step, linear, width

Decoded = tuple[list[tf.Tensor], Any]


def rnn_decoder(
    decoder_inputs: Iterable[Any],
    initial_state: Any,
    cell: Any,
    loop_function: Any = None,
    scope: Any = None,
) -> Decoded:
    """With a `loop_function`, every input after the first is made from the output before it."""
    with tf.variable_scope(scope or "rnn_decoder"):
        return _unroll(cell, decoder_inputs, initial_state, loop_function)


def attention_decoder(
    decoder_inputs: list[Any],
    initial_state: Any,
    attention_states: Any,
    cell: Any,
    output_size: int | None = None,
    num_heads: int = 1,
    loop_function: Any = None,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    """At each step the cell's state chooses what to read of [batch, length, size] states."""
    if not decoder_inputs or num_heads < 1:
        raise ValueError("attention_decoder needs at least one input and one head")
    with tf.variable_scope(scope or "attention_decoder", dtype=dtype):
        heads = [_head(number, attention_states) for number in range(num_heads)]
        if initial_state_attention:
            read = [head(initial_state) for head in heads]
        else:
            shape = [tf.shape(decoder_inputs[0])[0], width(attention_states)]
            read = [tf.zeros(shape, attention_states.dtype)] * num_heads

        def step(inputs: tf.Tensor, both: tuple[Any, list[tf.Tensor]]) -> Step:
            state, read = both
            output, state = cell(linear([inputs, *read], width(inputs)), state)
            with tf.variable_scope(tf.get_variable_scope(), reuse=initial_state_attention or None):
                read = [head(state) for head in heads]
            with tf.variable_scope("AttnOutputProjection"):
                return linear([output, *read], output_size or cell.output_size), (state, read)

        outputs, (state, _) = _unroll(step, decoder_inputs, (initial_state, read), loop_function)
        return outputs, state


def embedding_rnn_decoder(
    decoder_inputs: list[Any],
    initial_state: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        table = tf.get_variable("embedding", [num_symbols, embedding_size])
        loop = feed_best(table, output_projection, update_embedding_for_previous)
        inputs = embed(table, decoder_inputs)
        return rnn_decoder(inputs, initial_state, cell, loop if feed_previous else None)


def embedding_attention_decoder(
    decoder_inputs: list[Any],
    initial_state: Any,
    attention_states: Any,
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_size: int | None = None,
    output_projection: Any = None,
    feed_previous: bool = False,
    update_embedding_for_previous: bool = True,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        table = tf.get_variable("embedding", [num_symbols, embedding_size])
        loop = feed_best(table, output_projection, update_embedding_for_previous)
        return attention_decoder(
            embed(table, decoder_inputs),
            initial_state,
            attention_states,
            cell,
            output_size,
            num_heads,
            loop if feed_previous else None,
            initial_state_attention=initial_state_attention,
        )


def embed(table: Any, steps: list[Any]) -> list[tf.Tensor]:
    return [tf.nn.embedding_lookup(table, symbols) for symbols in steps]


def feed_best(
    embedding: Any, output_projection: Any = None, update_embedding: bool = True
) -> Callable[[tf.Tensor, int], tf.Tensor]:
    """A loop function that gives the vector of the symbol that scored highest."""

    def best(output: tf.Tensor, _step: int) -> tf.Tensor:
        scores = (
            output if output_projection is None else tf.nn.xw_plus_b(output, *output_projection)
        )
        vectors = tf.nn.embedding_lookup(embedding, tf.argmax(scores, 1))
        return vectors if update_embedding else tf.stop_gradient(vectors)

    return best


def _unroll(cell: Any, steps: Iterable[Any], state: Any, loop_function: Any) -> Decoded:
    outputs: list[tf.Tensor] = []
    for inputs in steps:
        if outputs:
            tf.get_variable_scope().reuse_variables()
        if outputs and loop_function:
            with tf.variable_scope("loop_function"):
                inputs = loop_function(outputs[-1], len(outputs))
        output, state = cell(inputs, state)
        outputs.append(output)
    return outputs, state


def _head(number: int, memory: tf.Tensor) -> Callable[[Any], tf.Tensor]:
    """A function from the cell's state to a weighted mean of the memory."""
    size = width(memory)
    keys = tf.tensordot(memory, tf.get_variable(f"AttnW_{number}", [1, 1, size, size])[0, 0], 1)
    to_score = tf.get_variable(f"AttnV_{number}", [size])

    def read(state: Any) -> tf.Tensor:
        with tf.variable_scope(f"Attention_{number}"):
            query = linear(tf.nest.flatten(state), size)[:, tf.newaxis]
            shares = tf.nn.softmax(tf.reduce_sum(to_score * tf.tanh(keys + query), 2))
            return tf.reduce_sum(shares[..., tf.newaxis] * memory, 1)

    return read
