"""Every loss, metric, activation, initializer, regularizer and constraint, and the backend."""

import numpy as np
import tensorflow as tf

import probe

LOSSES = (
    "mse mae mape msle squared_hinge hinge categorical_hinge logcosh categorical_crossentropy "
    "binary_crossentropy kld poisson cosine_proximity"
)
ACTIVATIONS = "softmax elu selu softplus softsign relu tanh sigmoid hard_sigmoid exponential linear"
SEEDED = (
    "RandomNormal RandomUniform TruncatedNormal VarianceScaling Orthogonal lecun_uniform "
    "glorot_normal glorot_uniform he_normal lecun_normal he_uniform"
)


def show_all(keras, tensors):
    for label, value in keras.backend.get_session().run(tensors).items():
        probe.show(label, value)


def check(keras):
    K = keras.backend
    K.clear_session()
    noise = lambda *shape: K.constant(4 * probe.noise(str(shape), *shape) - 2)  # noqa: E731
    logits, one_hot = noise(6, 4), K.constant(probe.one_hot_labels(6, 4))
    labels = K.constant(np.arange(6)[:, None] % 4)
    softmax, sigmoid = keras.activations.softmax, keras.activations.sigmoid
    found = {}

    # Large logits tell a loss that clips its probabilities from one that looks behind them.
    for activation in (softmax, sigmoid):
        for scale in (1, 15):
            output, where = activation(scale * logits), f"{activation.__name__} {scale}"
            for name in LOSSES.split() if scale == 1 else ["categorical_crossentropy"]:
                loss = keras.losses.get(name)
                found[f"{loss.__name__} {where}"] = K.log(2 + loss(one_hot, output))
            sparse = keras.losses.sparse_categorical_crossentropy
            found[f"sparse {where}"] = sparse(labels, output)
    found["binary, saturated"] = K.binary_crossentropy(one_hot, sigmoid(30 * K.sign(logits)))
    found["steps"] = K.categorical_crossentropy(one_hot[None], softmax(15 * logits[None]))
    found["from logits"] = K.categorical_crossentropy(one_hot, softmax(logits), from_logits=True)

    metrics = keras.metrics
    found["binary_accuracy"] = metrics.binary_accuracy(one_hot, sigmoid(logits))
    found["categorical_accuracy"] = metrics.categorical_accuracy(one_hot, logits)
    found["sparse accuracy"] = metrics.sparse_categorical_accuracy(labels, logits)
    found["top k"] = metrics.top_k_categorical_accuracy(one_hot, logits, 2)
    found["sparse top k"] = metrics.sparse_top_k_categorical_accuracy(labels, logits, 2)
    found["cosine metric"] = metrics.get("cosine_proximity")(one_hot, logits)

    for name in ACTIVATIONS.split():
        found[name] = keras.activations.get(name)(logits)
    for name in SEEDED.split():
        found[name] = tf.cast(getattr(keras.initializers, name)(seed=1)((3, 8)), "float32")
    for name in ("zeros", "ones", "constant", "identity"):
        found[name] = tf.cast(keras.initializers.get(name)((2, 4)), "float32")
    for name in ("l1", "l2", "l1_l2"):
        found[name] = getattr(keras.regularizers, name)()(logits)
    for name in ("max_norm", "non_neg", "unit_norm", "min_max_norm"):
        found[name] = keras.constraints.get(name)(logits)

    for x, y, axes in [
        ((2, 3), (2, 3), 1),
        ((2, 3, 4), (2, 4, 5), None),
        ((2, 3, 4), (2, 3), [1, 1]),
        ((2, 3), (2, 4, 3), [1, 2]),
        ((2, 3, 4), (2, 3, 5, 4), [2, 3]),
        ((2, 3, 5), (2, 3, 5, 4), [2, 2]),
        ((2, 3, 5, 4), (2, 3, 6, 4), [3, 3]),
    ]:
        found[f"batch_dot {x} {y}"] = K.batch_dot(noise(*x), noise(*y), axes)
    found["ctc_decode"] = K.ctc_decode(softmax(noise(2, 9, 3)), [9, 5])[0]
    np.random.seed(1)
    for name in ("random_normal", "random_uniform", "truncated_normal", "random_binomial"):
        found[name] = getattr(K, name)((3, 4), 0.5)
    found["dropout"] = K.dropout(logits, 0.3)
    show_all(keras, found)
