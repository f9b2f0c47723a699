"""--save: an arm's network and reported weights, for tf.train.import_meta_graph to restore."""

import tempfile
from pathlib import Path

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.output.files import writing
from tf1_scripts.lab.train.loop import building
from tf1_scripts.lab.train.measurements import Measurement
from tf1_scripts.lab.train.network import forward

NAME = "model.ckpt"


def save(arm: Arm, seed: int, measurement: Measurement, folder: Path) -> None:
    """The graph takes "input:0", float32 examples with pixels from 0 to 1, to "logits:0"."""
    with building:
        try:
            graph, saver = _inference_graph(arm, seed, batch=None)
        except TypeError, ValueError:  # the network computes with the size of its batch
            graph, saver = _inference_graph(arm, seed, batch=1)
    values = {"global_step": measurement.step, **measurement.weights}
    with (
        writing(folder / NAME),
        tf.Session(graph=graph) as session,
        tempfile.TemporaryDirectory(prefix=".", dir=folder) as staging,
    ):
        for variable in tf.global_variables():
            variable.load(values[variable.op.name], session)
        try:
            saver.save(session, str(Path(staging, NAME)))
        except tf.errors.OpError as error:
            raise OSError(error.message.splitlines()[0].rpartition("; ")[2]) from None
        # The file named "checkpoint" goes last: it says that the others are there.
        for file in sorted(Path(staging).iterdir(), reverse=True):
            file.replace(folder / file.name)


def _inference_graph(arm: Arm, seed: int, batch: int | None) -> tuple[tf.Graph, tf.train.Saver]:
    with tf.Graph().as_default() as graph:
        tf.get_variable_scope().set_use_resource(True)
        tf.train.get_or_create_global_step()
        for name in "input", "logits":  # taken first, as a layer may have either name too
            graph.unique_name(name)
        shape = [batch, *arm.train.inputs.shape[1:]]
        inputs = tf.placeholder(np.float32, shape, name="input/")  # a final slash: this very name
        outputs, _ = forward(arm, inputs, Context(False, arm.train.outputs, seed, 0), None)
        tf.identity(outputs, name="logits/")
        return graph, tf.train.Saver(save_relative_paths=True)
