"""Whole models: an encoder, and a decoder that starts from its last state."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.legacy_seq2seq import decoders
from compat.runner.contrib.legacy_seq2seq.decoders import Decoded
from compat.runner.contrib.rnn.wrappers import EmbeddingWrapper, OutputProjectionWrapper


def basic_rnn_seq2seq(
    encoder_inputs: list[Any],
    decoder_inputs: list[Any],
    cell: Any,
    dtype: Any = tf.float32,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        state = tf.nn.static_rnn(copy.deepcopy(cell), encoder_inputs, dtype=dtype)[1]
        return decoders.rnn_decoder(decoder_inputs, state, cell)


def tied_rnn_seq2seq(
    encoder_inputs: list[Any],
    decoder_inputs: list[Any],
    cell: Any,
    loop_function: Any = None,
    dtype: Any = tf.float32,
    scope: Any = None,
) -> Decoded:
    """The encoder and the decoder share their weights."""
    inner = scope or "tied_rnn_seq2seq"
    with tf.variable_scope("combined_tied_rnn_seq2seq") as outer:
        state = tf.nn.static_rnn(cell, encoder_inputs, dtype=dtype, scope=inner)[1]
        outer.reuse_variables()
        return decoders.rnn_decoder(decoder_inputs, state, cell, loop_function, inner)


def embedding_rnn_seq2seq(
    encoder_inputs: list[Any],
    decoder_inputs: list[Any],
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype):
        _, state = _encode(encoder_inputs, copy.deepcopy(cell), num_encoder_symbols, embedding_size)
        decode = partial(
            decoders.embedding_rnn_decoder,
            decoder_inputs,
            state,
            _scoring(cell, num_decoder_symbols, output_projection),
            num_decoder_symbols,
            embedding_size,
            output_projection,
        )
        return _fed_or_not(feed_previous, decode)


def embedding_tied_rnn_seq2seq(
    encoder_inputs: list[Any],
    decoder_inputs: list[Any],
    cell: Any,
    num_symbols: int,
    embedding_size: int,
    num_decoder_symbols: int | None = None,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_tied_rnn_seq2seq", dtype=dtype) as entered:
        table = tf.get_variable("embedding", [num_symbols, embedding_size])
        read, written = (decoders.embed(table, steps) for steps in (encoder_inputs, decoder_inputs))
        cell = _scoring(cell, num_decoder_symbols or num_symbols, output_projection)

        def decode(fed: bool, update_embedding: bool) -> Decoded:
            loop = decoders.feed_best(table, output_projection, update_embedding) if fed else None
            return tied_rnn_seq2seq(read, written, cell, loop, entered.dtype)

        return _fed_or_not(feed_previous, decode)


def embedding_attention_seq2seq(
    encoder_inputs: list[Any],
    decoder_inputs: list[Any],
    cell: Any,
    num_encoder_symbols: int,
    num_decoder_symbols: int,
    embedding_size: int,
    num_heads: int = 1,
    output_projection: Any = None,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
    initial_state_attention: bool = False,
) -> Decoded:
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype):
        encoder = copy.deepcopy(cell)
        outputs, state = _encode(encoder_inputs, encoder, num_encoder_symbols, embedding_size)
        decode = partial(
            decoders.embedding_attention_decoder,
            decoder_inputs,
            state,
            tf.stack(outputs, 1),
            _scoring(cell, num_decoder_symbols, output_projection),
            num_decoder_symbols,
            embedding_size,
            num_heads,
            None,
            output_projection,
            initial_state_attention=initial_state_attention,
        )
        return _fed_or_not(feed_previous, decode)


def one2many_rnn_seq2seq(
    encoder_inputs: list[Any],
    decoder_inputs_dict: dict[Any, list[Any]],
    enc_cell: Any,
    dec_cells_dict: dict[Any, Any],
    num_encoder_symbols: int,
    num_decoder_symbols_dict: dict[Any, int],
    embedding_size: int,
    feed_previous: Any = False,
    dtype: Any = None,
    scope: Any = None,
) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """One encoder, and a decoder for each task. The outputs and the states, by task."""
    outputs, states = {}, {}
    with tf.variable_scope(scope or "one2many_rnn_seq2seq", dtype=dtype):
        _, state = _encode(encoder_inputs, enc_cell, num_encoder_symbols, embedding_size)
        for task, inputs in decoder_inputs_dict.items():
            symbols = num_decoder_symbols_dict[task]
            cell = OutputProjectionWrapper(dec_cells_dict[task], symbols)
            decode = partial(
                decoders.embedding_rnn_decoder, inputs, state, cell, symbols, embedding_size, None
            )
            with tf.variable_scope(f"one2many_decoder_{task}"):
                outputs[task], states[task] = _fed_or_not(feed_previous, decode, update=True)
    return outputs, states


def _encode(inputs: list[Any], cell: Any, symbols: int, embedding_size: int) -> Decoded:
    embedded = EmbeddingWrapper(cell, symbols, embedding_size)
    return tf.nn.static_rnn(embedded, inputs, dtype=tf.get_variable_scope().dtype)


def _scoring(cell: Any, symbols: int, output_projection: Any) -> Any:
    """The cell, giving a score for each symbol unless the script projects its output itself."""
    return OutputProjectionWrapper(cell, symbols) if output_projection is None else cell


def _fed_or_not(
    feed_previous: Any, decode: Callable[[bool, bool], Decoded], update: bool = False
) -> Decoded:
    """`decode(fed, update_embedding)`. If a tensor decides, both forms go into the graph."""
    if isinstance(feed_previous, bool):
        return decode(feed_previous, True)

    def form(fed: bool) -> Decoded:
        with tf.variable_scope(tf.get_variable_scope(), reuse=not fed or None):
            return decode(fed, update)

    return tf.cond(feed_previous, lambda: form(True), lambda: form(False), strict=True)
