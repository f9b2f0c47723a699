"""The order of seeded data sets: from a new iterator, after a restart, and from a one-shot."""

import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset


def five():
    return Dataset.range(5)


CASES = {
    "once": lambda: five().shuffle(5, seed=1),
    "repeated": lambda: five().shuffle(5, seed=1).repeat(2),
    "repeated once": lambda: five().shuffle(30, seed=0).repeat(1),
    "not reshuffled": lambda: five().shuffle(5, 1, False).repeat(2),
    "small buffer, endless": lambda: Dataset.range(7).shuffle(3, seed=1).repeat(),
    "empty, endless": lambda: Dataset.range(0).shuffle(3, seed=1).repeat(),
    "batched between": lambda: five().shuffle(5).batch(2).repeat(2),
    "repeated first": lambda: five().repeat(2).shuffle(4),
    "graph's seed": lambda: five().shuffle(9).repeat(3),
    "one call": lambda: five().apply(tf.data.experimental.shuffle_and_repeat(3, 2)),
    "uneven": lambda: five().map(lambda n: (n, {"a": tf.range(n)})).shuffle(3).repeat(2),
    "text": lambda: five().map(lambda n: {"a": tf.as_string(n)}).shuffle(3).repeat(2),
    "sparse": lambda: (
        five()
        .map(lambda n: tf.SparseTensor([[n]], [n], [5]))
        .shuffle(3)
        .repeat(2)
        .map(tf.sparse.to_dense)
    ),
    "long": lambda: Dataset.range(999).shuffle(70).repeat().batch(400).map(lambda b: b[-2:]),
    "random map": lambda: five().map(lambda n: n + tf.random_uniform([], 0, 9, tf.int64)),
}


def drain(session, element):
    try:
        for _ in range(16):
            yield [np.ravel(part).tolist() for part in tf.nest.flatten(session.run(element))]
    except tf.errors.OutOfRangeError:
        pass


for label, build in CASES.items():
    print(label)
    with tf.Graph().as_default(), tf.Session() as session:
        tf.set_random_seed(3)
        dataset = build()
        iterator = dataset.make_initializable_iterator()
        for element in [iterator.get_next()] * 2 + [dataset.make_one_shot_iterator().get_next()]:
            session.run(iterator.initializer)
            print(" ", str(list(drain(session, element))).replace("[", "").replace("]", ""))
