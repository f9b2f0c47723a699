"""tf.contrib.predictor: an exported model as a function from arrays to arrays."""

import tempfile
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf


class Predictor:
    def __init__(
        self, session: tf.Session, inputs: dict[str, str], outputs: dict[str, str]
    ) -> None:
        self.session, self.graph = session, session.graph
        self.feed_tensors, self.fetch_tensors = (
            {key: self.graph.get_tensor_by_name(name) for key, name in names.items()}
            for names in (inputs, outputs)
        )

    def __call__(self, input_dict: dict[str, Any]) -> dict[str, Any]:
        if unknown := input_dict.keys() - self.feed_tensors.keys():
            raise ValueError(
                f"Got {sorted(unknown)}, but the inputs are {sorted(self.feed_tensors)}"
            )
        feed = {self.feed_tensors[key]: value for key, value in input_dict.items()}
        return self.session.run(self.fetch_tensors, feed)


def from_saved_model(
    export_dir: Any,
    signature_def_key: str | None = None,
    signature_def: Any = None,
    input_names: dict[str, str] | None = None,
    output_names: dict[str, str] | None = None,
    tags: str | None = None,
    graph: tf.Graph | None = None,
    config: tf.ConfigProto | None = None,
) -> Predictor:
    session = tf.Session(graph=graph or tf.Graph(), config=config)
    with session.graph.as_default():
        signatures = tf.saved_model.load(
            session, (tags or "serve").split(","), export_dir
        ).signature_def
    if input_names is None or output_names is None:
        key = signature_def_key or tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY
        if signature_def is None and key not in signatures:
            raise ValueError(f"The model has no signature {key!r}, only {sorted(signatures)}")
        signature = signature_def or signatures[key]
        input_names = {key: tensor.name for key, tensor in signature.inputs.items()}
        output_names = {key: tensor.name for key, tensor in signature.outputs.items()}
    return Predictor(session, input_names, output_names)


def from_estimator(
    estimator: Any,
    serving_input_receiver_fn: Callable[[], Any],
    output_key: str | None = None,
    graph: tf.Graph | None = None,
    config: tf.ConfigProto | None = None,
) -> Predictor:
    with tempfile.TemporaryDirectory() as folder:
        exported = estimator.export_saved_model(folder, serving_input_receiver_fn)
        return from_saved_model(exported, output_key, graph=graph, config=config)
