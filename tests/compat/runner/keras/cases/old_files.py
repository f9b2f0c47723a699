"""Opens the models that both Kerases saved on 1.15. There, `old_files.py write` saves them anew."""

import sys
import zipfile
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf

ARCHIVE = Path(__file__).with_suffix(".zip")
KERASES = {"keras": keras, "tf": tf.keras}
x = np.arange(12).reshape(6, 2) / 10


def normed(api):
    layers = [api.layers.Dense(2, input_dim=2), api.layers.BatchNormalization(momentum=0.5)]
    return api.Sequential([api.Sequential(layers), api.layers.Dense(1)])


def with_lambda(api):
    return api.Sequential([api.layers.Lambda(lambda x: x * 2, input_shape=(2,)), normed(api)])


if "write" in sys.argv:
    with zipfile.ZipFile(ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, api in KERASES.items():
            for make in (normed, with_lambda):
                model, file = make(api), f"{name}_{make.__name__}.h5"
                model.compile("adam", "mse")
                model.fit(x, x[:, 0], epochs=3, verbose=0)
                model.save(file)
                archive.write(file)

zipfile.ZipFile(ARCHIVE).extractall()
found = []
for name, api in KERASES.items():
    whole, rebuilt = api.models.load_model(f"{name}_normed.h5"), with_lambda(api)
    rebuilt.load_weights(f"{name}_with_lambda.h5")
    found += [f"{model.predict(x).sum():.3f}" for model in (whole, rebuilt)]
    found.append(api.backend.get_value(whole.optimizer.iterations))
    if "write" not in sys.argv:
        try:
            api.models.load_model(f"{name}_with_lambda.h5")
        except Exception as error:
            assert "call model.load_weights" in str(error), error
        else:
            raise AssertionError("the bytecode of Python 3.7 was loaded")
    rebuilt.compile("sgd", "mse")
    rebuilt.save("again.h5")
    assert np.allclose(api.models.load_model("again.h5").predict(x), rebuilt.predict(x))
print("ANSWER", *found)
