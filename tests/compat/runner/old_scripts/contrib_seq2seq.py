"""The losses, helpers, attention and beam search of tf.contrib.seq2seq."""

import itertools

import numpy as np
import tensorflow as tf
from tensorflow.contrib import rnn
from tensorflow.contrib import seq2seq as s2s

from probe import check_each, initialize, noise, show

LENGTHS = [4, 2, 3]


def loose(value):
    """A tensor whose batch size and length the graph does not know."""
    shape = np.shape(value)
    return tf.placeholder_with_default(value, [None] * min(2, len(shape)) + list(shape[2:]))


def inputs():
    return loose(noise("inputs", 3, 4, 2))


def table():
    return tf.get_variable("table", [5, 2]) * 3


def decode(helper, cell=None, units=5, **options):
    cell = cell or rnn.BasicRNNCell(3)
    start = cell.zero_state(helper.batch_size, tf.float32)
    decoder = s2s.BasicDecoder(cell, helper, start, tf.layers.Dense(units) if units else None)
    # With steps in parallel, 1.15's scheduled helpers draw in no fixed order.
    result = s2s.dynamic_decode(decoder, parallel_iterations=1, **options)
    print("  shapes", result[0].rnn_output.shape.as_list(), result[0].sample_id.shape.ndims)
    return stacked(result)


def stacked(result):
    return [x.stack() if isinstance(x, tf.TensorArray) else x for x in tf.nest.flatten(result)]


def custom():
    helper = s2s.CustomHelper(
        lambda: (tf.constant([False, False]), tf.ones([2, 3])),
        lambda time, outputs, state: tf.fill([2], time),
        lambda time, outputs, state, sample_ids: (sample_ids >= [0, 2], outputs, state),
    )
    return s2s.dynamic_decode(s2s.BasicDecoder(rnn.GRUCell(3), helper, tf.ones([2, 3])))


def attending(mechanism, *more, wrapper=(), **options):
    memory, lengths = loose(noise("memory", 3, 4, 2)), loose(np.int32([4, 1, 3]))
    heads = [kind(3, memory, lengths, **options) for kind in (mechanism, *more)]
    cell = s2s.AttentionWrapper(rnn.BasicRNNCell(3), heads if more else heads[0], **dict(wrapper))
    return decode(s2s.TrainingHelper(inputs(), loose(LENGTHS)), cell, 0, impute_finished=True)


def shared():
    """As translation models do it: one decoder trains, and a second reuses its weights."""
    results = []
    for reuse in (False, True):
        with tf.variable_scope("model", reuse=reuse):
            mechanism = s2s.LuongAttention(3, tf.constant(noise("memory", 3, 4, 2)), scale=True)
            cell = s2s.AttentionWrapper(rnn.LSTMCell(3), mechanism, 2, name="attention")
            first = rnn.LSTMStateTuple(*tf.unstack(noise("first", 2, 3, 3)))
            start = cell.zero_state(3, tf.float32).clone(cell_state=first)
            if reuse:
                results.append(
                    tf.nn.dynamic_rnn(
                        cell, inputs(), initial_state=start, dtype=tf.float32, scope="decoder"
                    )
                )
            else:
                decoder = s2s.BasicDecoder(cell, s2s.TrainingHelper(inputs(), LENGTHS), start)
                results.append(s2s.dynamic_decode(decoder))
    return results


def losses():
    logits, targets = tf.get_variable("logits", [3, 4, 5]), tf.constant([[0, 1, 4, 2]] * 3)
    weights = tf.sequence_mask([4, 0, 2], 4, tf.float32) * noise("weights", 3, 4)
    return [
        s2s.sequence_loss(logits, targets, weights, *flags)
        for flags in itertools.product([False, True], repeat=4)
        if not ((flags[0] and flags[2]) or (flags[1] and flags[3]))
    ] + [s2s.hardmax(logits), s2s.safe_cumprod(weights, axis=1), s2s.tile_batch(logits, 2)]


check_each(
    {
        "losses": losses,
        "training": lambda: decode(s2s.TrainingHelper(inputs(), LENGTHS), impute_finished=True),
        "time major": lambda: decode(
            s2s.TrainingHelper(noise("inputs", 4, 3, 2), LENGTHS, time_major=True),
            output_time_major=True,
            maximum_iterations=3,
        ),
        "greedy": lambda: decode(
            s2s.GreedyEmbeddingHelper(table(), [0, 3, 4], 1), maximum_iterations=5
        ),
        "sampled": lambda: decode(
            s2s.SampleEmbeddingHelper(table(), loose([0, 3, 4]), 1, 0.7, seed=1),
            maximum_iterations=5,
        ),
        "scheduled symbols": lambda: decode(
            s2s.ScheduledEmbeddingTrainingHelper(inputs(), LENGTHS, table(), 0.5, False, 1, 2)
        ),
        "scheduled outputs": lambda: decode(
            s2s.ScheduledOutputTrainingHelper(
                inputs(), LENGTHS, 0.5, False, 3, lambda x: x[:, :2], noise("more", 3, 4, 1)
            )
        ),
        "inference": lambda: decode(
            s2s.InferenceHelper(tf.tanh, [5], tf.float32, tf.ones([2, 5]), lambda x: x[:, 0] > 2),
            maximum_iterations=3,
        ),
        "custom": custom,
        "luong": lambda: attending(s2s.LuongAttention, wrapper={"output_attention": False}),
        "bahdanau": lambda: attending(
            s2s.BahdanauAttention,
            normalize=True,
            wrapper={"attention_layer": tf.layers.Dense(2), "alignment_history": True},
        ),
        "several": lambda: attending(
            s2s.BahdanauAttention,
            s2s.BahdanauAttention,
            s2s.LuongAttention,
            wrapper={"attention_layer_size": [1, 2, 1], "alignment_history": True},
        ),
        "monotonic": lambda: attending(
            s2s.BahdanauMonotonicAttention, sigmoid_noise=0.5, sigmoid_noise_seed=1
        ),
        "recursive": lambda: attending(s2s.LuongMonotonicAttention, mode="recursive", scale=True),
        "hard": lambda: attending(s2s.LuongMonotonicAttention, mode="hard", score_bias_init=0.1),
        "shared": shared,
    }
)

for known, end, length, coverage in [
    (False, 2, 0.0, 0.0),
    (False, 4, 0.8, 0.3),
    (True, 0, 1.0, 0.0),
]:
    given = tf.constant if known else loose
    with tf.Graph().as_default(), tf.Session() as session:
        starts = given([1, 3])
        memory, lengths, first = s2s.tile_batch(
            (given(noise("memory", 2, 4, 2)), given([4, 2]), tf.constant(noise("first", 2, 3))), 3
        )
        cell = s2s.AttentionWrapper(
            rnn.GRUCell(3),
            s2s.BahdanauAttention(3, memory, lengths),
            4,
            True,
            initial_cell_state=first,
        )
        start = cell.zero_state(6 if known else tf.size(starts) * 3, tf.float32)
        scorer = tf.layers.Dense(5, lambda x: 6 * x)
        decoder = s2s.BeamSearchDecoder(
            cell, table(), starts, end, start, 3, scorer, length, coverage
        )
        outputs, state, steps = s2s.dynamic_decode(decoder, maximum_iterations=6)
        print("beams", outputs.predicted_ids.shape.as_list()[1:], state.lengths.dtype.name)
        print(isinstance(state.cell_state.alignment_history, tf.TensorArray))
        initialize(session)
        for part in session.run([outputs.predicted_ids, state.lengths, steps]):
            print(" ", part.tolist())
        show("  the rest", session.run(stacked([outputs, state])))

ids, parents = (
    (noise("ids", 5, 4, 3) * 6).astype("int32"),
    (noise("up", 5, 4, 3) * 3).astype("int32"),
)
print(tf.Session().run(s2s.gather_tree(ids, parents, [5, 3, 0, 9], 2)).tolist())
