"""--save: an arm's network and reported weights, for tf.train.import_meta_graph to restore."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.data.preparation import Preparation
from tf1_scripts.lab.output import saved
from tf1_scripts.lab.output.files import writing
from tf1_scripts.lab.output.saved import DESCRIPTION, FORMAT, NAME, Description
from tf1_scripts.lab.train.loop import building
from tf1_scripts.lab.train.measurements import Measurement
from tf1_scripts.lab.train.network import forward


def save(arm: Arm, seed: int, measurement: Measurement, folder: Path) -> None:
    """The graph takes "input:0", float32 examples with pixels from 0 to 1, to "logits:0"."""
    names = arm.train.class_names
    if arm.objective.correct and not names:
        names = tuple(map(str, range(max(2, arm.train.outputs))))
    description = Description(FORMAT, names, arm.train.preparation or Preparation())
    with _restored(arm, seed, measurement) as (session, saver):
        write(session, saver, folder, description)


def write(
    session: tf.Session, saver: tf.train.Saver, folder: Path, description: Description | None = None
) -> Path:
    """With no description, the variables alone. The files take their names once all are whole."""
    with writing(folder / NAME), tempfile.TemporaryDirectory(prefix=".", dir=folder) as staging:
        if description:
            text = msgspec.json.format(msgspec.json.encode(description))
            Path(staging, DESCRIPTION).write_bytes(text)
        try:
            saver.save(session, str(Path(staging, NAME)), write_meta_graph=bool(description))
        except tf.errors.OpError as error:
            raise OSError(error.message.splitlines()[0].rpartition("; ")[2]) from None
        # The file named "checkpoint" goes last: it says that the others are there.
        for file in sorted(Path(staging).iterdir(), reverse=True):
            file.replace(folder / file.name)
    return folder / NAME


def outputs(arm: Arm, measurement: Measurement, inputs: NDArray[Any]) -> NDArray[np.float32]:
    """What the network would answer, had it been saved."""
    with _restored(arm, 0, measurement) as (session, _):
        return saved.outputs(session, inputs)


@contextmanager
def _restored(
    arm: Arm, seed: int, measurement: Measurement
) -> Iterator[tuple[tf.Session, tf.train.Saver]]:
    with building:
        try:
            graph, saver = _inference_graph(arm, seed, batch=None)
        except TypeError, ValueError:  # the network computes with the size of its batch
            graph, saver = _inference_graph(arm, seed, batch=1)
    values = {"global_step": measurement.step, **measurement.weights}
    with tf.Session(graph=graph) as session:
        for variable in tf.global_variables():
            variable.load(values[variable.op.name], session)
        yield session, saver


def _inference_graph(arm: Arm, seed: int, batch: int | None) -> tuple[tf.Graph, tf.train.Saver]:
    with tf.Graph().as_default() as graph:
        tf.get_variable_scope().set_use_resource(True)
        tf.train.get_or_create_global_step()
        for name in "input", "logits":  # taken first, as a layer may have either name too
            graph.unique_name(name)
        shape = [batch, *arm.train.inputs.shape[1:]]
        inputs = tf.placeholder(np.float32, shape, name="input/")  # a final slash: this very name
        outputs, *_ = forward(arm, inputs, Context(False, arm.train.outputs, seed, 0), None)
        tf.identity(outputs, name="logits/")
        graph.add_to_collection(DESCRIPTION, FORMAT)  # so that its loss cannot go unnoticed
        return graph, tf.train.Saver(save_relative_paths=True)
