"""Every part of tf.keras that computes a number."""

import h5py
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras.preprocessing import image
from tensorflow.keras.wrappers.scikit_learn import KerasClassifier, KerasRegressor
from tensorflow.python.keras import optimizers as old_optimizers

import probe
from keras_checks import functions, layers, training
from keras_checks.training import QUIETLY, X, Y

print(keras.__version__)
layers.check(keras)
functions.check(keras)
training.check(keras)
training.check_optimizers(keras, "private", training.keras_2_optimizers(old_optimizers))
training.check_optimizers(
    keras,
    "rarer",
    [
        keras.optimizers.Ftrl,
        keras.optimizers.Adamax,
        keras.optimizers.Nadam,
        old_optimizers.Adamax,
        old_optimizers.Nadam,
        lambda: keras.optimizers.RMSprop(0.1, momentum=0.5, centered=True, decay=0.5),
        lambda: keras.optimizers.SGD(keras.experimental.LinearCosineDecay(0.1, 5)),
    ],
)

keras.backend.clear_session()
truth, scores = tf.constant(Y), keras.activations.softmax(tf.constant(4 * X[:, :2]))
LOSSES = (
    "BinaryCrossentropy CategoricalCrossentropy CategoricalHinge CosineSimilarity Hinge Huber "
    "KLDivergence LogCosh MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredError "
    "MeanSquaredLogarithmicError Poisson SparseCategoricalCrossentropy SquaredHinge"
)
METRICS = (
    "AUC Accuracy BinaryAccuracy BinaryCrossentropy CategoricalAccuracy CategoricalCrossentropy "
    "CategoricalHinge CosineSimilarity FalseNegatives FalsePositives Hinge KLDivergence "
    "LogCoshError MeanAbsoluteError MeanIoU MeanRelativeError MeanSquaredError "
    "MeanSquaredLogarithmicError Poisson Precision Recall RootMeanSquaredError "
    "SensitivityAtSpecificity SparseCategoricalAccuracy SparseCategoricalCrossentropy "
    "SparseTopKCategoricalAccuracy SpecificityAtSensitivity SquaredHinge TopKCategoricalAccuracy "
    "TrueNegatives TruePositives"
)
NEEDED = {
    "MeanIoU": [2],
    "MeanRelativeError": [1 + Y],
    "SensitivityAtSpecificity": [0.45],
    "SpecificityAtSensitivity": [0.45],
}
found = {}
for name in LOSSES.split():
    for reduction in ("none", "sum_over_batch_size"):
        loss = getattr(keras.losses, name)(reduction=reduction)
        labels = tf.argmax(truth, 1) if "Sparse" in name else truth
        found[f"{loss.name} {reduction}"] = tf.log(1 + loss(labels, scores, X[:, 2:]))
for name in METRICS.split():
    metric = getattr(keras.metrics, name)(*NEEDED.get(name, []))
    found[f"metric {metric.name}"] = metric(truth[:, 1] if "Sparse" in name else truth, scores)
found["Mean"], found["Sum"] = keras.metrics.Mean()(scores), keras.metrics.Sum()(scores)
functions.show_all(keras, found)

keras.backend.clear_session()
tf.set_random_seed(1)
np.random.seed(1)
L = keras.layers
model = keras.Sequential(
    [
        L.Embedding(4, 4, input_length=3),
        L.SimpleRNN(4, dropout=0.2, return_sequences=True, unroll=True),
        L.TimeDistributed(L.Dense(4, "selu", activity_regularizer="l2")),
        L.Dense(4, "softmax"),
        L.Reshape((3, 2, 2)),
        L.UpSampling2D(),
        L.Conv2D(2, 2, use_bias=False),
        L.BatchNormalization(),
        L.Dropout(0),
        L.Flatten(),
        L.LayerNormalization(),
        L.Dropout(0.5),
        L.Dense(2, "softmax"),
    ]
)
model.compile("sgd", "categorical_crossentropy")
log = model.fit(np.arange(30).reshape(10, 3) % 4, Y, epochs=2, **QUIETLY)
training.show_history("seeded by the graph", log)

print("positions", keras.layers.Conv2D(2, 2, 1, "same", None, 1, "relu").activation.__name__)
saves = []
checkpoint = keras.callbacks.ModelCheckpoint("each.h5", save_freq=8)
model = training.new_model(keras)
model.compile("sgd", "mse")
model.save = lambda *args, **kwargs: saves.append(1)
model.fit(X, Y, epochs=3, callbacks=[checkpoint], **QUIETLY)
print("checkpoints", len(saves))

pictures = probe.noise("pictures", 40, 5, 4, 1)
for settings in [
    {"rotation_range": 40, "shear_range": 20, "zoom_range": 0.3, "horizontal_flip": True},
    {"width_shift_range": 0.3},
    {"height_shift_range": 0.3, "fill_mode": "constant"},
    {"brightness_range": (0.5, 1), "rescale": 1 / 255},
    {"zca_whitening": True, "featurewise_center": True, "zca_epsilon": 0.1},
]:
    generator = image.ImageDataGenerator(**settings)
    generator.fit(pictures)
    probe.show(min(settings), next(generator.flow(pictures, seed=1)))
probe.show("random_shift", image.random_shift(pictures[0].T, 0.1, 0.5))


def build(loss="categorical_crossentropy"):
    model = training.new_model(keras)
    model.compile("sgd", loss, ["acc"])
    return model


names = np.array(["no", "yes"] * 5)
classifier = KerasClassifier(build, **QUIETLY).set_params(epochs=2)
classifier.fit(X, names)
print(classifier.predict(X - 0.5).tolist(), sorted(classifier.get_params()))
probe.show("classifier", [classifier.score(X, names), classifier.predict_proba(X)])
regressor = KerasRegressor(build, loss="mse", **QUIETLY)
regressor.fit(X, Y)
probe.show("regressor", [regressor.score(X, Y), regressor.predict(X)])

with h5py.File("rows.h5", "w") as file:
    file["x"] = X
rows = keras.utils.HDF5Matrix("rows.h5", "x", 2, 9, normalizer=np.negative)
probe.show(f"HDF5Matrix {rows.shape}", [rows[1], rows[2:4], rows[[0, 3]], build().predict(rows)])
