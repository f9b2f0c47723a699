"""Models that release 0.2 saved open whole. `write`, run by that release, makes their archive."""

import json
import sys
import tempfile
import zipfile
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

ARCHIVE = Path(__file__).with_suffix(".zip")
X, Y = np.linspace(-1, 1, 48).reshape(4, 4, 3), np.eye(2)[[0, 1, 1, 0]]


def plain(k):
    L = k.layers
    return k.Sequential(
        [
            L.Conv1D(2, 2, input_shape=(4, 3), kernel_regularizer=k.regularizers.l2(0.1)),
            L.BatchNormalization(),
            L.LeakyReLU(),
            L.MaxPooling1D(1),
            L.Reshape((3, 2, 1)),
            L.Conv2D(2, 1, kernel_initializer="he_normal"),
            L.AveragePooling2D(1),
            L.Flatten(),
            L.Dropout(0),
            L.Dense(2, kernel_constraint=k.constraints.max_norm(1)),
            L.Activation("softmax"),
        ]
    ), "adam"


def recurrent(k):
    L = k.layers
    x = L.Input((4, 3))
    both = L.Bidirectional(L.LSTM(2, return_sequences=True))(x)
    joined = L.concatenate([L.GRU(2)(both), L.SimpleRNN(2)(L.TimeDistributed(L.Dense(2))(x))])
    return k.Model(x, L.Dense(2, activation="softmax")(joined)), "nadam"


def nested(k):
    L = k.layers
    inner = k.Sequential(
        [
            L.BatchNormalization(input_shape=(4, 3)),
            L.Dense(3, trainable=False),
            L.BatchNormalization(),
            L.Dense(3),
        ]
    )
    x = L.Input((4, 3))
    doubled = L.Lambda(eval("lambda value: 2 * value"))(inner(x))  # so that its code names no file
    return k.Model(x, L.Dense(2, activation="softmax")(L.Flatten()(doubled))), "rmsprop"


def shared(k):
    L = k.layers
    x, dense = L.Input((4, 3)), L.Dense(3)
    first, second = (k.Sequential([L.InputLayer((4, 3)), dense, L.Dense(3)]) for _ in range(2))
    y = L.Input((4, 3))
    inner = k.Model(y, L.add([first(y), second(y)]))
    return k.Model(x, L.Dense(2, activation="softmax")(L.Flatten()(inner(x)))), "adagrad"


def answers(model):
    """Its predictions, and the losses of two more steps, which show the optimizer's state."""
    return [
        *model.predict(X).ravel().tolist(),
        *(float(model.train_on_batch(X, Y)[0]) for _ in range(2)),
    ]


def write(k, build, path):
    model, optimizer = build(k)
    model.compile(optimizer, "categorical_crossentropy", metrics=["accuracy"])
    for _ in range(3):
        model.train_on_batch(X, Y)
    model.save(f"{path}.h5")
    model.save_weights(f"{path}_weights.h5")
    Path(f"{path}.json").write_text(json.dumps([model.to_json(), answers(model)]))


def read(k, build, path):
    config, expected = json.loads(Path(f"{path}.json").read_text())

    def with_weights(model):
        model.load_weights(f"{path}_weights.h5")
        return model.predict(X).ravel()

    # No release has loaded a layer as shared between models, so none restores that optimizer.
    whole = k.models.load_model(f"{path}.h5", compile=build is not shared)
    ways = [
        whole.predict(X).ravel() if build is shared else answers(whole),
        with_weights(k.models.model_from_json(config)),
        with_weights(build(k)[0]),
    ]
    for ours in ways:
        np.testing.assert_allclose(ours, expected[: len(ours)], atol=1e-5, err_msg=path.name)
    opened.append(path.name)


opened = []
with tempfile.TemporaryDirectory() as folder:
    writing = sys.argv[1:] == ["write"]
    if not writing:
        zipfile.ZipFile(ARCHIVE).extractall(folder)
    for name, k in ("keras", keras), ("tf_keras", tf.keras):
        for build in plain, recurrent, nested, shared:
            k.backend.clear_session()
            (write if writing else read)(k, build, Path(folder, f"{name}_{build.__name__}"))
    if writing:
        with zipfile.ZipFile(ARCHIVE, "w", zipfile.ZIP_LZMA) as archive:
            for file in sorted(Path(folder).iterdir()):
                archive.write(file, file.name)
keras.backend.clear_session()  # tf.keras has taken its graph away
print("ANSWER", len(opened))
