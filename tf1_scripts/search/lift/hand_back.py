"""Writes the cured weights so that the script itself loads them, by its own names."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.output import checkpoint
from tf1_scripts.lab.output.files import replacing, writing
from tf1_scripts.lab.train.measurements import Measurement

_AVERAGE = "/ExponentialMovingAverage"


def write(
    scripts_own: Mapping[str, NDArray[Any]],
    keras_weights: Path,
    arm: Arm,
    cured: Measurement,
    folder: Path,
) -> list[Path]:
    """A Saver asks for every variable, so the optimizer's are there too, as at the start."""
    with writing(folder):
        folder.mkdir()
    values = {
        name: cured.weights.get(name.removesuffix(_AVERAGE), own)
        for name, own in scripts_own.items()
    }
    with tf.Session(graph=tf.Graph()) as session:
        variables = {n: tf.Variable(tf.zeros(v.shape, v.dtype)) for n, v in values.items()}
        for name, variable in variables.items():
            variable.load(values[name], session)
        saver = tf.train.Saver(variables, save_relative_paths=True)
        written = [checkpoint.write(session, saver, folder)]
    if keras_weights.exists():
        written.append(_for_keras(keras_weights, cured.weights, folder / keras_weights.name))
    return written


def _for_keras(own: Path, weights: Mapping[str, NDArray[Any]], path: Path) -> Path:
    import h5py  # imported here: it would slow --help

    with h5py.File(own, "r+") as file:
        for layer in file.values():
            for name, values in weights.items():
                if f"{name}:0" in layer:
                    layer[f"{name}:0"][...] = values
    with replacing(path) as copy, own.open("rb") as original:
        shutil.copyfileobj(original, copy)
    return path
