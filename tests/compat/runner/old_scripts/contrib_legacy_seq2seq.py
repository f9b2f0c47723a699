"""Every function of tf.contrib.legacy_seq2seq."""

import tensorflow as tf
from tensorflow.contrib import legacy_seq2seq as s2s
from tensorflow.contrib import rnn

from probe import check_each, noise, show


def vectors(label):
    return [tf.constant(step) for step in noise(label, 2, 2, 3)]


def symbols(label):
    return [tf.constant(step) for step in (noise(label, 2, 2) * 5).astype("int32")]


def pair():
    return symbols("read"), symbols("written")


def cell():
    return rnn.BasicRNNCell(3)


def stacked():
    return rnn.MultiRNNCell([rnn.BasicLSTMCell(3), rnn.GRUCell(3)])


def projection():
    return tf.get_variable("w", [3, 5]), tf.get_variable("b", [5])


def switch(on):
    return tf.placeholder_with_default(on, [])


def attention(**options):
    memory = tf.placeholder_with_default(noise("memory", 2, 4, 2), [None, None, 2])
    return s2s.attention_decoder(vectors("in"), vectors("state")[0], memory, cell(), **options)


def buckets(**options):
    weights, shared = [tf.constant(w) for w in noise("weights", 2, 2)], stacked()

    def model(read, written):
        return s2s.embedding_attention_seq2seq(read, written, cell(), 5, 5, 2)

    def tied(read, written):
        return s2s.embedding_tied_rnn_seq2seq(read, written, shared, 5, 2)

    chosen = tied if options else model
    return s2s.model_with_buckets(
        *pair(), symbols("targets"), weights, [(1, 1), (2, 2)], chosen, **options
    )


def losses():
    logits = tf.unstack(tf.get_variable("logits", [2, 2, 5]))
    given = logits, symbols("targets"), [tf.constant([1.0, 0.0]), tf.constant([0.5, 0.0])]
    return [
        s2s.sequence_loss(*given),
        s2s.sequence_loss(*given, average_across_timesteps=False, average_across_batch=False),
        s2s.sequence_loss_by_example(
            *given, softmax_loss_function=lambda labels, logits: logits[:, 0]
        ),
    ]


def difference(first, second):
    return tf.cast(first, tf.float32) - 2 * tf.cast(second, tf.float32)


def early_loss_functions():
    """1.15 lacks these ways to call one, so there the same sums are spelled in its own way."""
    given = tf.unstack(tf.get_variable("logits", [2, 2])), symbols("targets"), [tf.ones([2])] * 2
    if not hasattr(tf.nn, "seq2seq"):
        orders = [
            lambda labels, logits: difference(labels, logits),
            lambda labels, logits: difference(logits, labels),
        ]
        return [s2s.sequence_loss(*given, True, True, order) for order in orders * 2]
    return [
        s2s.sequence_loss(*given, True, True, difference),
        tf.nn.seq2seq.sequence_loss(*given, True, True, difference),
        tf.nn.seq2seq.sequence_loss(*given, True, True, lambda labels, x: difference(labels, x)),
        s2s.sequence_loss(*given, softmax_loss_function=lambda x, labels: difference(x, labels)),
    ]


def early_cells():
    """Likewise for tensorflow.models.rnn: flat states, and new weights in each layer and scope."""
    try:
        from tensorflow.models.rnn import rnn_cell
        from tensorflow.models.rnn.rnn import rnn as unroll

        layers = [rnn_cell.BasicLSTMCell(3)] * 2 + [rnn_cell.LSTMCell(2, 3), rnn_cell.GRUCell(2, 2)]
        stacks = [rnn_cell.MultiRNNCell(layers)] * 2
    except ImportError:
        flat, unroll, stacks = {"state_is_tuple": False}, rnn.static_rnn, []
        for _ in range(2):
            layers = [rnn.BasicLSTMCell(3, **flat) for _ in range(2)]
            stacks.append(
                rnn.MultiRNNCell([*layers, rnn.LSTMCell(2, **flat), rnn.GRUCell(2)], **flat)
            )
    first, (outputs, state) = [
        unroll(stack, vectors("in"), tf.ones([2, 18]), scope=scope)
        for stack, scope in zip(stacks, "ab")
    ]
    # Before 0.7 the state came as a list, with one for each step.
    return first, outputs, state if unroll is rnn.static_rnn else state[-1]


check_each(
    {
        "early loss functions": early_loss_functions,
        "early cells": early_cells,
        "decoder": lambda: s2s.rnn_decoder(
            vectors("in"), vectors("state")[0], cell(), lambda output, step: output * 2 + step
        ),
        "basic": lambda: s2s.basic_rnn_seq2seq(vectors("a"), vectors("b"), stacked()),
        "tied": lambda: s2s.tied_rnn_seq2seq(vectors("a"), vectors("b"), cell(), scope="both"),
        "embedding": lambda: s2s.embedding_rnn_seq2seq(
            *pair(), cell(), 5, 6, 2, feed_previous=True
        ),
        "embedding, switched": lambda: s2s.embedding_rnn_seq2seq(
            *pair(), stacked(), 5, 5, 2, projection(), switch(True)
        ),
        "embedding tied": lambda: s2s.embedding_tied_rnn_seq2seq(
            *pair(), cell(), 5, 2, 4, feed_previous=switch(True)
        ),
        "attention": lambda: attention(num_heads=2, output_size=4),
        "attention first": lambda: attention(initial_state_attention=True),
        "embedding attention": lambda: s2s.embedding_attention_seq2seq(
            *pair(), stacked(), 5, 5, 2, 1, projection(), switch(False)
        ),
        "one to many": lambda: s2s.one2many_rnn_seq2seq(
            symbols("read"),
            {"a": symbols("a"), "b": symbols("b")},
            cell(),
            {"a": cell(), "b": cell()},
            5,
            {"a": 5, "b": 6},
            2,
            switch(True),
        ),
        "buckets": buckets,
        "buckets by example": lambda: buckets(per_example_loss=True),
        "losses": losses,
    }
)

# With only a graph seed, a draw shows how many ops were built before it, gradients included.
tf.set_random_seed(1)
decoded, _ = s2s.rnn_decoder(vectors("in"), vectors("state")[0], cell())
wanted = [tf.constant([0, 2])] * 2, [tf.ones([2])] * 2
whole = tf.stack(decoded), tf.stack(wanted[0]), tf.stack(wanted[1])
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for function, given, flags in [
        (s2s.sequence_loss, (decoded, *wanted), (True, True)),
        (s2s.sequence_loss, (decoded, *wanted), (False, False)),
        (tf.contrib.seq2seq.sequence_loss, whole, (True, True)),
        (tf.contrib.seq2seq.sequence_loss, whole, (False, True)),
        (tf.contrib.seq2seq.sequence_loss, whole, (False, False)),
        (tf.contrib.seq2seq.sequence_loss, whole, (False, False, True, True)),
    ]:
        loss = function(*given, *flags)
        before = tf.random_uniform([])
        tf.gradients(loss, tf.trainable_variables())
        show("seeded", session.run([loss, before, tf.random_uniform([])]))
