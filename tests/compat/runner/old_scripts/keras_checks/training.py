"""Optimizers, weighted and masked losses, generators, callbacks, and saving."""

import numpy as np
import tensorflow as tf

import probe

X, Y = probe.noise("x", 10, 3), probe.one_hot_labels(10, 2)
QUIETLY = {"batch_size": 4, "verbose": 0}


def start(keras, threads=-1):
    """Runs one op at a time: Keras 2.2 may otherwise update a weight before it has been read."""
    keras.backend.clear_session()
    keras.backend.set_session(
        tf.Session(config=tf.ConfigProto(inter_op_parallelism_threads=threads))
    )
    np.random.seed(1)


def new_model(keras, *layers, threads=-1):
    """The layers and then two softmax units, with the same weights on every run."""
    start(keras, threads)
    model = keras.Sequential([keras.layers.Activation("linear", input_shape=(3,))])
    for make in layers:
        model.add(make(keras.layers))
    model.add(keras.layers.Dense(2, activation="softmax"))
    model.set_weights([probe.noise(str(w.shape), *w.shape) for w in model.get_weights()])
    return model


def show_history(label, history):
    for key, values in sorted(history.history.items()):
        probe.show(f"{label} {key}", values)


def check_optimizers(keras, label, optimizers):
    for number, make in enumerate(optimizers):
        model = new_model(keras, threads=0)  # as scripts run them
        model.compile(make() if callable(make) else make, "categorical_crossentropy")
        model.fit(10 * X, Y, epochs=2, shuffle=False, **QUIETLY)
        name = type(model.optimizer).__name__
        probe.show(f"{label} {number} {name}", model.get_weights()[0].ravel().tolist())


def keras_2_optimizers(O):  # noqa: E741
    yield from (O.SGD, O.RMSprop, O.Adagrad, O.Adadelta, O.Adam)
    yield lambda: O.SGD(lr=0.1, momentum=0.9, nesterov=True, clipnorm=0.5, clipvalue=0.2)
    yield lambda: O.Adam(lr=0.1, amsgrad=True)


def check_losses(keras):
    penalty = keras.regularizers.l2(0.1)
    model = new_model(
        keras,
        lambda L: L.Dense(3, kernel_regularizer=penalty, kernel_constraint="unit_norm"),
        lambda L: L.BatchNormalization(momentum=0.9),
        lambda L: L.ActivityRegularization(l1=0.01),
    )

    def spread(y_true, y_pred):
        return keras.backend.std(y_pred)

    metrics = ["accuracy", "mae", spread]
    model.compile("sgd", "categorical_crossentropy", metrics, weighted_metrics=["acc"])
    options = {"class_weight": {0: 1, 1: 3}, "validation_split": 0.3, "epochs": 2}
    show_history("penalties", model.fit(X, Y, **options, **QUIETLY))
    probe.show("weights", model.get_weights())
    probe.show("weighted", model.evaluate(X, Y, sample_weight=np.arange(10) % 3, **QUIETLY))
    batches = ((X[:size], Y[:size]) for size in [2, 9] * 99)
    show_history("generator", model.fit_generator(batches, 2, verbose=0, workers=0))

    model = new_model(keras, lambda L: L.Embedding(4, 3, mask_zero=True))
    words, tags = np.arange(30).reshape(10, 3) % 4, np.arange(30).reshape(10, 3, 1) % 2
    model.compile("sgd", "sparse_categorical_crossentropy", ["ce"], sample_weight_mode="temporal")
    probe.show("masked", model.train_on_batch(words, tags))
    probe.show("masked and weighted", model.test_on_batch(words, tags, sample_weight=X))

    model = new_model(keras)
    model = keras.Model(model.input, [model.output, keras.layers.Dense(1)(model.output)])
    model.layers[-1].set_weights([X[:2, :1], X[0, :1]])
    model.compile("sgd", ["binary_crossentropy", "mse"], ["acc"], loss_weights=[1, 0.5])
    show_history("two outputs", model.fit(X, [Y, Y[:, 0]], **QUIETLY))


def check_callbacks(keras):
    C = keras.callbacks
    model = new_model(keras)
    model.compile("sgd", "mse")
    first = model.get_weights()
    for callback in [
        C.EarlyStopping("loss", baseline=0.01),
        C.EarlyStopping(patience=2, restore_best_weights=True),
        C.EarlyStopping(patience=9, restore_best_weights=True),
        C.ReduceLROnPlateau(patience=1, factor=0.5, min_delta=1),
        C.LearningRateScheduler(lambda epoch: 1 / (1 + epoch)),
    ]:
        model.set_weights(first)
        keras.backend.set_value(model.optimizer.lr, 0.5)
        options = {"validation_data": (X, 1 - Y), "callbacks": [callback], "epochs": 4}
        log = model.fit(X, Y, **options, **QUIETLY)
        probe.show(f"{type(callback).__name__} {log.epoch}", [log.history, model.get_weights()])


def check_saving(keras):
    model = new_model(keras, lambda L: L.Dense(3, kernel_initializer="he_normal"))
    model.compile(keras.optimizers.RMSprop(lr=0.1), "categorical_crossentropy", ["acc"])
    model.fit(X, Y, callbacks=[keras.callbacks.ModelCheckpoint("kept.keras")], **QUIETLY)
    model.save("m.keras")
    model.save("m")
    model.save_weights("m.weights.h5")
    for path in ("kept.keras", "m.keras", "m", "m.weights.h5"):
        with open(path, "rb") as file:
            print(path, file.read(4))
    loaded = keras.models.load_model("m.keras")
    probe.show("resumed", [loaded.train_on_batch(X, Y) for _ in range(2)])
    rebuilt = keras.models.model_from_json(model.to_json())
    rebuilt.load_weights("m.weights.h5")
    probe.show("rebuilt", rebuilt.predict(X))


def check(keras):
    check_optimizers(keras, "named", ["sgd", "rmsprop", "adagrad", "adadelta", "adam"])
    check_optimizers(keras, "made", keras_2_optimizers(keras.optimizers))
    check_losses(keras)
    check_callbacks(keras)
    check_saving(keras)
