"""What today's optimisers and kernels would answer otherwise, in each kind of session."""

import numpy as np
import tensorflow as tf

NAN = np.nan


def dense_relu(x):
    return 2 * tf.nn.relu(tf.nn.bias_add(tf.matmul(x, np.ones([2, 2], "f")), [1.0, 2.0]))


def in_dataset(function, x):
    labelled = tf.data.Dataset.from_tensors(x).map(lambda x: (function(x), 1))
    return tf.data.experimental.get_single_element(labelled)[0]


def halve(array):
    array /= 2
    return array


tf.set_random_seed(1)
x = tf.placeholder(tf.float32, [2, 2])
feed = {x: [[NAN, 1], [-1, 3]]}
dense = [dense_relu(x), tf.function(dense_relu)(x), in_dataset(dense_relu, x)]
for session in tf.Session(config=tf.ConfigProto()), tf.train.MonitoredSession():
    print(*[result.tolist() for result in session.run(dense, feed)])
tf.get_default_graph()._unsafe_unfinalize()
model = tf.keras.Sequential([tf.keras.layers.Dense(2, "relu", input_shape=[2]) for _ in range(2)])
print(np.isnan(model.predict(np.float32(feed[x]))).tolist())

# These are added to a graph that has run already.
session = tf.InteractiveSession()
session.run(dense, feed)
mean, variance = tf.nn.moments(tf.reshape(x, [1, 2, 2]), [2], keep_dims=True)
for result in (
    tf.nn.batch_normalization(x[None], mean, variance, [0.0, 0.0], [1.0, 2.0], 1e-12),
    tf.nn.softmax(x),
    tf.maximum(0.0, x),
    tf.minimum(0.0, x),
    tf.reduce_max(x, 1),
    tf.sign(x),
    tf.map_fn(tf.reduce_min, x),
    in_dataset(tf.reduce_max, x),
    in_dataset(lambda row: tf.identity(tf.maximum(row, 0.2 * row[::-1])), x[1]),
    tf.gradients(tf.norm(x[1] * 0), x)[0],
    tf.cholesky(x[1, 0] * tf.eye(2)),
    tf.linalg.logdet(x[1, 0] * tf.eye(2)),
    tf.matrix_triangular_solve(tf.zeros([2, 2]), x),
):
    try:
        print(*[f"{number:.4f}" for number in tf.identity(result).eval(feed).flat])
    except tf.errors.InvalidArgumentError:
        print("refused")

weights = tf.Variable([8.0] * 16)
session.run(weights.initializer)
print(tf.py_func(halve, [weights], tf.float32).eval()[0], weights.eval()[0])

is_tensor = tf.py_function(lambda eager: isinstance(eager, tf.Tensor), [x], tf.bool)
print(type(x) is tf.Tensor, type(x).__name__, isinstance(weights, tf.Tensor), is_tensor.eval(feed))

numbers = tf.data.Dataset.from_tensor_slices(["oops", *"1234", "oops", *"567"])
numbers = numbers.map(tf.string_to_number).repeat(2).shuffle(4).repeat(2)
numbers = numbers.apply(tf.data.experimental.ignore_errors()).batch(99)
print(numbers.make_one_shot_iterator().get_next().eval().astype(int).tolist())
