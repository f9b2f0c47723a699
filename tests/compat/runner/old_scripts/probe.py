"""Repeatable inputs and weights, and printing that can be compared. A helper, not a script."""

import zlib

import numpy as np
import tensorflow as tf


def noise(label, *shape):
    """Numbers from 0 to 1 that depend only on the label."""
    return np.random.RandomState(zlib.crc32(label.encode())).rand(*shape).astype(np.float32)


def one_hot_labels(count, classes):
    return np.eye(classes, dtype=np.float32)[np.arange(count) % classes]


def show(label, value):
    """Print each scalar; for an array, its shape and two means, one of which depends on order."""
    words = []
    for array in tf.nest.flatten(value):
        flat = np.ravel(array).astype(np.float64)
        ramp = np.linspace(-1, 2, flat.size)
        summary = f"{np.shape(array)} {np.mean(np.abs(flat)):.6f} {np.mean(flat * ramp):.6f}"
        words.append(summary if np.shape(array) else f"{flat[0]:.6f}")
    print(label, *words)


def initialize(session):
    """Run each variable's own initializer on fixed draws, and print what it is.

    So names, shapes, distributions and their scales all show in the results.
    """
    draws = {}
    for variable in tf.global_variables():
        sources = _random_ops(variable.initial_value.op)
        for op in sources:
            draw = noise(variable.op.name, *op.outputs[0].shape.as_list())
            draws.setdefault(op.outputs[0], draw if op.type == "RandomUniform" else 2 * draw - 1)
        kind = "trained" if variable in tf.trainable_variables() else "kept"
        print(" ", variable.name, variable.shape.as_list(), kind, *(op.type for op in sources))
    session.run([tf.global_variables_initializer(), tf.local_variables_initializer()], draws)


def _random_ops(op):
    if op.type in ("RandomUniform", "RandomStandardNormal", "TruncatedNormal"):
        return [op]
    return [found for tensor in op.inputs for found in _random_ops(tensor.op)]


def show_collections():
    for key in ("update_ops", "regularization_losses", "losses", "model_variables", "summaries"):
        print(key, len(tf.get_collection(key)))


def train(optimizer, loss, feed, steps=3):
    """Initialise and train, printing the losses. Returns the open session."""
    with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
        step = optimizer.minimize(loss)
    session = tf.Session()
    initialize(session)
    for _ in range(steps):
        show("loss", session.run(loss, feed))
        session.run(step, feed)
    return session


def show_seeds(cases):
    """For each case under a graph-level seed: the seeds of its random ops, and of the next one."""
    for label, build in cases.items():
        with tf.Graph().as_default() as graph:
            tf.set_random_seed(1)
            build()
            ops = [op for op in graph.get_operations() if "seed2" in op.node_def.attr]
            print(label, [op.get_attr("seed2") for op in ops], tf.get_seed(None)[1])


def check_each(cases):
    """Build each case in a graph of its own. Print its variables, outputs and gradients."""
    for label, build in cases.items():
        print(label)
        with tf.Graph().as_default(), tf.Session() as session:
            outputs = [tf.cast(x, tf.float32) for x in tf.nest.flatten(build())]
            loss = tf.add_n([tf.reduce_sum(tf.sin(x)) for x in outputs])
            gradients = tf.gradients(loss, tf.trainable_variables())
            initialize(session)
            show("  outputs", session.run(outputs))
            used = [tf.convert_to_tensor(g) for g in gradients if g is not None]
            show("  gradients", session.run(used))
